// Tells the user of characters that were drawn as boxes.
import { printable } from '../../check/expect';
import type { Scene } from '../../scene/nodes';
import { isPrintableAscii, oneLine } from '../../scene/text-metrics';
import type { Note, Turn } from './turns';

/** A long animation is judged by its first lines. */
const MAX_LINES = 1000;
const MAX_NAMED = 10;

function addLines(scene: Scene, lines: Set<string>): void {
  for (const node of scene) {
    if (lines.size >= MAX_LINES) return;
    if (node.tag === 'Group') addLines(node.children, lines);
    if (node.tag === 'Text' && !isPrintableAscii(node.text)) lines.add(oneLine(node.text));
  }
}

/** The same turns, which add their Texts that are not ASCII to `lines` as they are drawn. */
export function* notingLines(turns: Iterable<Turn>, lines: Set<string>): Generator<Turn> {
  for (const turn of turns) {
    const view = (): Scene => {
      const scene = turn.view();
      addLines(scene, lines);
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
  const { boxesIn } = await import('../../text/text-nodes');
  const fonts = (await import('../../raster/resvg/native')).nodeWorkspace().loadFonts(fontFiles);
  const missing = [...new Set([...lines].flatMap((line) => boxesIn(line, fonts)))];
  if (missing.length === 0) return;
  const named = printable(missing.slice(0, MAX_NAMED).join(' '));
  const more = missing.length > MAX_NAMED ? ` and ${missing.length - MAX_NAMED} more` : '';
  note(`no font has ${named}${more}; --font FILE would fill the boxes that are drawn instead`);
}
