import { checked, isObject, mismatch, number } from '../../check/expect';
import { channels, pack, unpack } from '../../color/packed';
import type { Point } from '../../geometry/plane';
import { sceneArgument } from '../builders/arguments';
import { fade } from '../builders/transform';
import type { Boxed } from '../layout';
import { sceneAt } from '../parse';
import { keyOf, withHints, type Scene, type Shape } from '../nodes';
import { atOpacity, isMove, opacityOf, transition, withThings } from './transition';
import type { Move, Transition } from './transition';

const mix = (from: number, to: number, t: number): number =>
  from === to ? to : from * (1 - t) + to * t;

/** Each colour counts by its alpha, as in CSS, so the way from `'transparent'` passes no grey. */
function mixColors(from: string, to: string, t: number): string {
  if (from === to) return to;
  const [a, b] = [channels(pack(from)), channels(pack(to))];
  const alpha = mix(a[3], b[3], t);
  const share = alpha > 0 ? (b[3] * t) / alpha : t;
  const [red, green, blue] = [0, 1, 2].map((i) => Math.round(mix(a[i], b[i], share)));
  return unpack(red | (green << 8) | (blue << 16) | (Math.round(alpha) << 24));
}

function shapeAt({ from, to, fades }: Move, t: number): Shape {
  if (fades) return fade([to], fades === 'in' ? t : 1 - t)[0];
  const at = (a: Point, b: Point): Point => ({ x: mix(a.x, b.x, t), y: mix(a.y, b.y, t) });
  // The two ends of a move are of one kind.
  switch (to.tag) {
    case 'Pixels': {
      const old = from as typeof to;
      const image = atOpacity(to.image, mix(opacityOf(old.image), opacityOf(to.image), t));
      return { ...to, ...at(old, to), w: mix(old.w, to.w, t), h: mix(old.h, to.h, t), image };
    }
    case 'Rect': {
      const old = from as typeof to;
      const color = mixColors(old.color, to.color, t);
      return { ...to, ...at(old, to), w: mix(old.w, to.w, t), h: mix(old.h, to.h, t), color };
    }
    case 'Circle': {
      const old = from as typeof to;
      const color = mixColors(old.color, to.color, t);
      return { ...to, ...at(old, to), r: mix(old.r, to.r, t), color };
    }
    case 'Text': {
      const old = from as typeof to;
      const color = mixColors(old.color, to.color, t);
      return { ...to, ...at(old, to), size: mix(old.size, to.size, t), color };
    }
    case 'Polygon': {
      const old = from as typeof to;
      const points = to.points.map((point, i) => at(old.points[i], point));
      return { ...to, points, color: mixColors(old.color, to.color, t) };
    }
  }
}

/** The scene at a share `t` of the way, which is above 0 and below 1. */
export const partWay = (way: Transition, t: number): Scene =>
  way.map((item) => (isMove(item) ? shapeAt(item, t) : item));

/**
 * Names a thing that moves, such as a piece, a tile or a card, so that {@link tween} and the
 * animators' `tween` option can follow it from one scene to the next. It looks the same as before.
 * Keys that the shapes already have are replaced.
 *
 * @example
 * ```ts
 * const view = ({ tiles }) => tiles.flatMap(({ id, x, y }) => keyed(id, [rect(x, y, 9, 9, 'red')]));
 * ```
 */
export function keyed(key: string | number, scene: Scene): Scene;
/**
 * Names what `row`, `column`, `panel` or `typeset` returned, and keeps its box.
 *
 * @example
 * ```ts
 * const ranking = column(players.map((it) => keyed(it.id, panel(entry(it), 'navy'))));
 * ```
 */
export function keyed(key: string | number, block: Boxed): Boxed;
export function keyed(key: string | number, given: Scene | Boxed): Scene | Boxed {
  if (isObject(given) && Array.isArray(given.scene)) {
    const { scene, box } = given as Boxed;
    return { scene: keyed(key, scene), box };
  }
  const scene = given as Scene;
  checked(
    'INVALID_SCENE',
    () => keyOf({ key }) ?? mismatch(key, 'keyed key', 'a string or a finite number'),
  );
  sceneArgument('keyed', scene);
  return scene.map((shape) => withHints(shape, { key }));
}

/**
 * The scene at a share `t` of the way from `before` to `after`. It is linear, and `t` is clamped from
 * 0 to 1. A thing whose key is in both scenes moves, grows and changes colour; one whose key is in only
 * one fades in or out. Shapes with no key are those of `after`.
 *
 * @throws A {@link SceneprintError} if a key comes in two separate places of one scene.
 * @example
 * ```ts
 * canvas(ctx).render(tween(view(last), view(state), (now - movedAt) / 200));
 * ```
 */
export function tween(before: Scene, after: Scene, t: number): Scene {
  const [from, to] = checked('INVALID_SCENE', () => {
    if (t !== Infinity && t !== -Infinity) number(t, 'tween t');
    return [
      withThings(sceneAt(before, 'tween before'), 'tween before'),
      withThings(sceneAt(after, 'tween after'), 'tween after'),
    ];
  });
  if (t <= 0) return before;
  return t >= 1 ? after : partWay(transition(from, to, after), t);
}
