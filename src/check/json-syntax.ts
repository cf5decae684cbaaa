// Finds where a text stops being JSON. JSON.parse knows, but each engine words its error in its own
// way, and many give no position. This runs only after JSON.parse has failed.

const TOKENS = {
  space: /[ \t\r\n]*/y,
  scalar: /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y,
  nonFinite: /NaN|-?Infinity/y,
  // An escape, or a run of any characters but quotes, backslashes and control characters.
  stringPart: /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|[ !#-[\]-\uffff]+/y,
};

export interface SyntaxFault {
  /** Where the first thing that does not belong starts. The text's length if it ends too early. */
  readonly offset: number;
  /** Whether a whole value stands before that place. */
  readonly afterValue: boolean;
}

/** The first fault of a text that is not JSON. `nonFinite` lets `NaN` and `Infinity` pass. */
export function syntaxFault(text: string, nonFinite = false): SyntaxFault {
  let offset = 0;

  function skip(token: keyof typeof TOKENS): boolean {
    const pattern = TOKENS[token];
    pattern.lastIndex = offset;
    if (!pattern.test(text)) return false;
    offset = pattern.lastIndex;
    return true;
  }
  function skipSymbol(symbol: string | undefined): boolean {
    skip('space');
    if (symbol === undefined || text[offset] !== symbol) return false;
    offset++;
    return true;
  }
  function skipString(): boolean {
    if (!skipSymbol('"')) return false;
    while (skip('stringPart'));
    return text[offset] === '"' && skipSymbol('"');
  }
  const skipScalar = (): boolean =>
    text[offset] === '"' ? skipString() : skip('scalar') || (nonFinite && skip('nonFinite'));

  /** The brackets that must still be closed. A list, since nesting may be deeper than the stack. */
  const closers: string[] = [];
  for (;;) {
    if (closers.at(-1) === '}' && !(skipString() && skipSymbol(':'))) break;
    const closer = skipSymbol('{') ? '}' : skipSymbol('[') ? ']' : undefined;
    if (closer && !skipSymbol(closer)) {
      closers.push(closer);
      continue;
    }
    if (!closer && !skipScalar()) break;
    while (skipSymbol(closers.at(-1))) closers.pop();
    if (closers.length === 0) return { offset, afterValue: true };
    if (!skipSymbol(',')) break;
  }
  return { offset, afterValue: false };
}
