import { checked, integer, list, nonNegative } from '../../check/expect';
import { optionsOf } from '../../check/options';
import { color } from '../../color/normal';
import { contains, intersection, overlaps } from '../../geometry/boxes';
import { hasSize, inkBounds } from '../bounds';
import { SceneChecker } from '../check';
import type { Block, Rect, Scene, SceneNode } from '../nodes';
import { transformed } from '../transformed';
import { viewportFor } from '../viewport';
import { blockAt } from './arguments';
import { grouped } from './groups';
import { rect } from './shapes';

/** How {@link tile} lays out its scenes. */
export interface TileOptions {
  /** Scenes in a row. By default, as many as make the sheet about square. */
  readonly columns?: number | undefined;
  /** Scene units between the scenes and around them. 0 by default. */
  readonly gap?: number | undefined;
  /** The colour of the sheet. Transparent by default. */
  readonly background?: string | undefined;
}

/** The part of a node in a box. Only one that crosses the edge needs a clip. */
function partWithin(node: SceneNode, clip: Rect): SceneNode[] {
  if (!hasSize(node)) return [];
  const bounds = inkBounds(node);
  if (contains(clip, bounds)) return [node];
  if (!overlaps(clip, bounds)) return [];
  return [
    node.tag === 'Rect' ? { ...node, ...intersection(node, clip) } : grouped([node], { clip }),
  ];
}

/**
 * Many scenes as one contact sheet, row by row. Every slot is as large as the largest viewport;
 * each scene is cut to its own viewport and centred in its slot.
 *
 * @example
 * ```ts
 * const sheet = tile(states.map(view), { columns: 4, gap: 10, background: 'white' });
 * ```
 */
export function tile(scenes: readonly Block[], options: TileOptions = {}): Scene {
  const checker = new SceneChecker();
  const tiles = checked('INVALID_SCENE', () =>
    list(scenes, 'tile scenes', (it) => {
      const { scene } = blockAt(it, '', checker);
      const { width, height } = viewportFor(scene, undefined);
      const clip = rect(0, 0, width, height, '#000000');
      return { nodes: scene.flatMap((node) => partWithin(node, clip)), width, height };
    }),
  );
  const { columns, gap, background } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['columns', 'gap', 'background'], 'tile options');
    const square = Math.ceil(Math.sqrt(tiles.length)) || 1;
    return {
      columns: integer(given.columns ?? square, 'tile columns', 1),
      gap: nonNegative(given.gap ?? 0, 'tile gap'),
      background: color(given.background ?? '#00000000', 'tile background'),
    };
  });
  const across = gap + tiles.reduce((most, { width }) => Math.max(most, width), 0);
  const down = gap + tiles.reduce((most, { height }) => Math.max(most, height), 0);
  const rows = Math.ceil(tiles.length / columns);

  const placed = tiles.flatMap(({ nodes, width, height }, i) => {
    const x = (i % columns) * across + (gap + across - width) / 2;
    const y = Math.floor(i / columns) * down + (gap + down - height) / 2;
    return nodes.map((node) => transformed(node, 1, x, y));
  });
  return [rect(0, 0, columns * across + gap, rows * down + gap, background), ...placed];
}
