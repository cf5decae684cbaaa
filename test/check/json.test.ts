import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { jsonValues, streamJson, findSyntaxError } from '../../src/check/json';

const failure = (text: string) => {
  try {
    jsonValues(text);
  } catch (error) {
    return error as Error & { code: string };
  }
};

describe('jsonValues', () => {
  test('reads one document over many lines, after a BOM', () => {
    expect(jsonValues('\ufeff{\r\n "a": [1,\r\n 2]\r\n}\r\n')).toEqual([{ value: { a: [1, 2] } }]);
  });

  test.each(['\n', '\r\n', '\r'])('numbers JSON Lines that end in %j, blank ones too', (end) => {
    const text = ['', '{"a":"\u2028"}', '  ', '\ufeff[2] ', ''].join(end);
    expect(jsonValues(text)).toEqual([
      { value: { a: '\u2028' }, line: 2 },
      { value: [2], line: 4 },
    ]);
  });

  test.each([
    ['', 'the file is empty'],
    ['\ufeff \r\n', 'the file is empty'],
    ['{\n  "a": 1\n  "b": 2\n}', 'line 3, column 3: not valid JSON: unexpected "\\"b\\": 2"'],
    ['{\r\n  "a": NaN\r\n}', 'line 2, column 8: not valid JSON: unexpected "NaN"'],
    ['[\n  [1],\n  [2,\n  ]\n]', 'line 4, column 3: not valid JSON: unexpected "]"'],
    ['{"a":1}\n\n{"a":\n', 'line 3, column 6: not valid JSON: it ends too early'],
    ['{"a":1}\n  {"a":x}', 'line 2, column 8: not valid JSON: unexpected "x}"'],
    ['{\n"a": [1,\n\n', 'line 2, column 9: not valid JSON: it ends too early'],
    ['\x1b[2J', 'line 1, column 1: not valid JSON: unexpected "\\u001b[2J"'],
  ])('places the fault in %j', (text, message) => {
    expect(failure(text)).toMatchObject({ code: 'INVALID_FILE', message });
  });

  test("places a fault whatever the engine's error says, in a long or deep text too", () => {
    const parse = vi.spyOn(JSON, 'parse').mockImplementation(() => {
      throw new SyntaxError('JSON Parse error');
    });
    const long = failure(`["${'a'.repeat(3_000_000)}",\n x]`);
    const deep = failure(`${'['.repeat(100_000)}x`);
    parse.mockRestore();
    expect(long?.message).toMatch(/^line 2, column 2: /);
    expect(deep?.message).toMatch(/^line 1, column 100001: /);
  });

  test('finds a fault exactly when JSON.parse does, and none in the text before it', () => {
    const junk = fc.string({ unit: fc.constantFrom(...'{}[]",:\\0-.eEu \t'), maxLength: 2 });
    fc.assert(
      fc.property(fc.json(), junk, fc.nat(), fc.nat(1), (json, added, n, removed) => {
        const at = n % json.length;
        const text = json.slice(0, at) + added + json.slice(at + removed);
        const { offset, afterValue } = findSyntaxError(text);
        const parsing = expect(() => JSON.parse(text));
        if (afterValue && offset === text.length) return void parsing.not.toThrow();
        parsing.toThrow();
        // A fault is placed at the start of its token, and the longest is a number.
        expect(offset).toBeGreaterThanOrEqual(at - 24);
      }),
      { numRuns: 4 * fc.readConfigureGlobal().numRuns! },
    );
  });

  test('gives the same lines wherever the pieces of a text are cut', () => {
    const text = '\n1\r\n\r\n"a b"\r[2]\n\n3';
    const expected = [
      [1, 2],
      ['a b', 4],
      [[2], 5],
      [3, 7],
    ].map(([value, line]) => ({ value, line }));
    for (let cut = 0; cut <= text.length; cut++) {
      expect([...streamJson([text.slice(0, cut), '', text.slice(cut)])]).toEqual(expected);
    }
  });

  test('names UTF-16 as a cause', () => {
    const text = Buffer.from('\ufeff{"a":1}', 'utf16le').toString();
    expect(failure(text)?.message).toContain('UTF-16');
  });

  test('refuses a file over the limit, and one that would exhaust the heap', () => {
    expect(failure(' '.repeat(2 ** 27 + 1))?.code).toBe('LIMIT_EXCEEDED');
    expect(failure('['.repeat(10_000_001))?.code).toBe('LIMIT_EXCEEDED');
  });

  test('every failure is one printable line', () => {
    fc.assert(
      fc.property(fc.json(), fc.string({ unit: 'binary-ascii' }), fc.nat(), (json, junk, n) => {
        const at = n % json.length;
        const error = failure(`${json.slice(0, at)}${junk}\0${json.slice(at)}`);
        expect(error?.code).toBe('INVALID_FILE');
        expect(error?.message).toMatch(/^line \d+, column \d+: \P{Cc}+$/u);
      }),
    );
  });
});
