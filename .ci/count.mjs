// Prints the closing line of a CI run: the tests in the given vitest reports, plus the other checks.
import { readFileSync } from 'node:fs';

const [checksPassed, checksFailed, ...files] = process.argv.slice(2);
const reports = files.map((file) => JSON.parse(readFileSync(file, 'utf8')));
const total = (field) => reports.reduce((sum, report) => sum + report[field], 0);

const passed = Number(checksPassed) + total('numPassedTests');
const failed = Number(checksFailed) + total('numFailedTests');
const skipped = total('numPendingTests');
console.log(`${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ''}`);
