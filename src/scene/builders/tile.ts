import { checked, integer, list, nonNegative } from '../../check/expect';
import { optionsOf } from '../../check/options';
import { color } from '../../color/normal';
import { cutShape } from '../../render/cut';
import { transformed } from '../transformed';
import { sceneAt } from '../parse';
import type { Scene } from '../nodes';
import { viewportFor } from '../viewport';
import { withContents, withImages } from './derived';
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

/**
 * Many scenes as one contact sheet, row by row. Every slot is as large as the largest viewport;
 * each scene is cut to its own viewport and centred in its slot.
 *
 * @example
 * ```ts
 * const sheet = tile(states.map(view), { columns: 4, gap: 10, background: 'white' });
 * ```
 */
export function tile(scenes: readonly Scene[], options: TileOptions = {}): Scene {
  const tiles = checked('INVALID_SCENE', () =>
    list(scenes, 'tile scenes', (it) => sceneAt(it, '')),
  ).map((scene) => ({ scene, ...viewportFor(scene, undefined) }));
  const { columns, gap, background } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['columns', 'gap', 'background'], 'tile options');
    return {
      columns: integer(
        given.columns ?? (Math.ceil(Math.sqrt(tiles.length)) || 1),
        'tile columns',
        1,
      ),
      gap: nonNegative(given.gap ?? 0, 'tile gap'),
      background: color(given.background ?? '#00000000', 'tile background'),
    };
  });
  const across = gap + tiles.reduce((most, { width }) => Math.max(most, width), 0);
  const down = gap + tiles.reduce((most, { height }) => Math.max(most, height), 0);
  const rows = Math.ceil(tiles.length / columns);

  const placed = tiles.flatMap(({ scene, width, height }, i) => {
    const x = (i % columns) * across + (gap + across - width) / 2;
    const y = Math.floor(i / columns) * down + (gap + down - height) / 2;
    return withContents(scene)
      .flatMap((shape) => cutShape(shape, { x: 0, y: 0, w: width, h: height }))
      .map((shape) => transformed(shape, 1, x, y));
  });
  return [rect(0, 0, columns * across + gap, rows * down + gap, background), ...withImages(placed)];
}
