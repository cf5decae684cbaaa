import { expect, test } from 'vitest';
import { program } from './child';

const INPUTS = Number(process.env.FUZZ ?? 10_000);
const run = program('svg-files');

// Each filter takes a process on Node, so WebAssembly gets more of the documents.
test.each([
  ['native', INPUTS / 50],
  ['wasm', INPUTS / 20],
])(
  'random SVG files neither end nor hang the process, nor make resvg fail (%s)',
  async (job, count) => {
    const { faults, drawn, refused } = await run([job, count, process.env.SEED ?? 1]);
    console.log(job, { drawn, refused });
    expect(faults).toEqual([]);
    expect(drawn).toBeGreaterThan(count / 2);
  },
);

test('a file that asks for too much is drawn or refused, in bounded memory', async () => {
  for (const name of await run(['names'])) {
    const { result, ms, megabytes } = await run(['greedy', name], 30);
    console.log(`${name}: ${ms} ms, ${megabytes} MB, ${result.slice(0, 80)}`);
    // The CSS parser gives up on so deep a selector, which is then refused as unknown.
    const expected = name === 'nested selectors' ? /^UNSUPPORTED/ : /^(drawn|LIMIT_EXCEEDED)/;
    expect(result, name).toMatch(expected);
    expect(megabytes, name).toBeLessThan(500);
  }
});
