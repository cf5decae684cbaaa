#!/usr/bin/env node
import { command } from './command';
import { ENDINGS } from './signals';

const status = await command(process.argv.slice(2), process);
process.exitCode = status;

// Having tidied up, die of the signal that came. A shell stops a loop only for that, and a plain
// exit makes Node abort if its terminal has gone.
const [signal] = Object.entries(ENDINGS).find(([, ending]) => ending === status) ?? [];
if (signal && process.platform !== 'win32') process.kill(process.pid, signal);
