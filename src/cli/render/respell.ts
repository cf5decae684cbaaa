// Files that people type have words in any letter case. The library's checks are exact, so the
// command gives such words their usual spelling first.
import { isObject } from '../../check/expect';
import type { Words } from '../../games/description';
import type { ActionTable } from '../../games/shared/actions';

export const SCENE_WORDS: Words = {
  tag: ['Rect', 'Text', 'Circle', 'Polygon', 'Pixels'],
  align: ['left', 'center', 'right'],
  sampling: ['smooth', 'sharp'],
};

export const actionWords = (actions: ActionTable): Words =>
  Object.assign({ tag: Object.keys(actions) }, ...Object.values(actions)) as Words;

/** No file that is respelled has a word deeper than this. */
const MAX_DEPTH = 5;

/**
 * A copy of a JSON value with its words spelled as in `words`, and the names of its fields too: in
 * lower case, unless `words` has them otherwise. What is no such word is left for the checks.
 */
export function respell(value: unknown, words: Words): unknown {
  const names = new Map(Object.keys(words).map((name) => [name.toLowerCase(), name]));

  function visit(part: unknown, field: string, depth: number): unknown {
    // The `data` of an image has millions of entries, and no words.
    if (depth > MAX_DEPTH || field === 'data') return part;
    if (Array.isArray(part)) return part.map((item) => visit(item, field, depth + 1));
    if (typeof part === 'string' && Object.hasOwn(words, field)) {
      const typed = part.trim().toLowerCase();
      return (
        words[field].find(
          (word) => String(word).toLowerCase() === typed && typeof word === 'string',
        ) ?? part
      );
    }
    if (!isObject(part)) return part;
    const fields = Object.entries(part).map(([typed, inner]) => {
      const usual = names.get(typed.toLowerCase()) ?? typed.toLowerCase();
      const name = Object.hasOwn(part, usual) ? typed : usual;
      return [name, visit(inner, name, depth + 1)];
    });
    return Object.fromEntries(fields);
  }
  return visit(value, '', 0);
}
