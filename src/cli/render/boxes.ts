// Tells the user of characters that came out as boxes.
import { isObject, printable } from '../../check/expect';
import { isPrintableAscii, oneLine } from '../../scene/text-metrics';
import type { Note, Turn } from './turns';

/** A long animation is judged by its first lines. */
const MAX_LINES = 1000;
const MAX_NAMED = 10;

/** The same turns, which add to `lines` what their Texts say beyond ASCII. */
export function* notingLines(turns: Iterable<Turn>, lines: Set<string>): Generator<Turn> {
  for (const turn of turns) {
    const view: Turn['view'] = () => {
      const scene = turn.view();
      // The scene is checked later, by the interpreter that draws it.
      for (const shape of scene as readonly unknown[]) {
        const line = isObject(shape) && shape.tag === 'Text' && shape.text;
        if (typeof line === 'string' && !isPrintableAscii(line) && lines.size < MAX_LINES)
          lines.add(oneLine(line));
      }
      return scene;
    };
    yield { ...turn, view };
  }
}

export async function noteBoxes(
  lines: ReadonlySet<string>,
  fontFiles: readonly string[] | undefined,
  note: Note,
): Promise<void> {
  if (lines.size === 0) return;
  const { boxesIn } = await import('../../raster/fonts/texts');
  const fonts = (await import('../../raster/resvg/native')).nodeWorkspace().loadFonts(fontFiles);
  const missing = [...new Set([...lines].flatMap((line) => boxesIn(line, fonts)))];
  if (missing.length === 0) return;
  const named = printable(missing.slice(0, MAX_NAMED).join(' '));
  const more = missing.length > MAX_NAMED ? ` and ${missing.length - MAX_NAMED} more` : '';
  note(`no font has ${named}${more}; --font FILE would fill the boxes that are drawn instead`);
}
