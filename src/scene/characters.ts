// Text as the characters that a reader sees: a letter with its marks, a flag, a joined emoji.

/** Text in which each code point is a character: Latin, Greek, Cyrillic, CJK and single emoji. */
const SINGLE =
  /^[ -\u02ff\u0370-\u0482\u1e00-\u200a\u2010-\u2027\u2030-\u205f\u20a0-\u20cf\u2100-\u2bff\u3000-\u3029\u3041-\u3096\u30a0-\u9fff\uac00-\ud7a3\u{1f300}-\u{1f3fa}\u{1f400}-\u{1faff}]*$/u;

/** Intl.Segmenter takes quadratic time, so it is given this much at once. */
const CHUNK = 256;

const segmenters: Partial<Record<'grapheme' | 'word', Intl.Segmenter>> = {};

/** A text cut into characters or words. One that is longer than any real one is cut as well. */
export function segmentsOf(text: string, granularity: 'grapheme' | 'word'): string[] {
  const segmenter = (segmenters[granularity] ??= new Intl.Segmenter('en', { granularity }));
  const segments: string[] = [];
  for (let start = 0; start < text.length;) {
    const splitsPair = (text.codePointAt(start + CHUNK - 1) ?? 0) > 0xffff;
    const end = start + CHUNK + (splitsPair ? 1 : 0);
    const found = Array.from(segmenter.segment(text.slice(start, end)), (it) => it.segment);
    // The last one may continue in the next chunk.
    if (end < text.length && found.length > 1) found.pop();
    for (const segment of found) start += segment.length;
    segments.push(...found);
  }
  return segments;
}

export const charactersOf = (line: string): string[] =>
  SINGLE.test(line) ? [...line] : segmentsOf(line, 'grapheme');
