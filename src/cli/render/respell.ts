// Files that people type have words in any letter case. The library's checks are exact, so the
// command gives such words their usual spelling first.
import { MAX_DEPTH } from '../../check/limits';
import type { Words } from '../../games/catalog';
import type { ActionTable } from '../../games/shared/checks';

export const SCENE_WORDS: Words = {
  tag: ['Rect', 'Text', 'Circle', 'Polygon', 'Pixels', 'Path', 'Gradient', 'Glyphs', 'Group'],
  align: ['left', 'center', 'right'],
  sampling: ['smooth', 'sharp'],
  rule: ['nonzero', 'evenodd'],
  cap: ['butt', 'round', 'square'],
  join: ['miter', 'round', 'bevel'],
};

export const actionWords = (actions: ActionTable): Words =>
  Object.assign({ tag: Object.keys(actions) }, ...Object.values(actions)) as Words;

/** No valid file has a word deeper than this. A Group adds two levels: itself and its children. */
const MAX_NESTING = 2 * MAX_DEPTH + 5;

function spelled(typed: string, choices: readonly unknown[]): unknown {
  if (choices.includes(typed)) return typed;
  const wanted = typed.trim().toLowerCase();
  return choices.find((it) => typeof it === 'string' && it.toLowerCase() === wanted) ?? typed;
}

/**
 * Gives a value that was just parsed the spelling of `words`, in place, and returns it. Other names
 * of fields are put in lower case. What is wrong in any case is left for the checks to refuse.
 */
export function respell(value: unknown, words: Words): unknown {
  const names = new Map(Object.keys(words).map((name) => [name.toLowerCase(), name]));

  function visit(part: unknown, field: string, depth: number): unknown {
    if (typeof part === 'string' && Object.hasOwn(words, field)) return spelled(part, words[field]);
    if (typeof part !== 'object' || part === null || depth > MAX_NESTING) return part;
    // The `data` of an image has millions of entries, and no words.
    if (field === 'data') return part;
    if (Array.isArray(part)) {
      for (let i = 0; i < part.length; i++) part[i] = visit(part[i], field, depth + 1);
      return part;
    }
    const fields = part as Record<string, unknown>;
    for (const typed of Object.keys(fields)) {
      const lower = typed.toLowerCase();
      const usual = names.get(lower) ?? lower;
      // `in` also keeps a field from being renamed to one that every object has, such as __proto__.
      const name = usual in fields ? typed : usual;
      fields[name] = visit(fields[typed], name, depth + 1);
      if (name !== typed) delete fields[typed];
    }
    return part;
  }
  return visit(value, '', 0);
}
