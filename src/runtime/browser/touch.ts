import type { Bindings, Direction } from '../../games/game';
import { causedBy, keyChange } from '../held-keys';
import { differ, listen, undoAll, type Undo } from './dom';

/** How far a finger moves, in CSS pixels, to count as a swipe. */
const SWIPE_DISTANCE = 24;

function directionOf(dx: number, dy: number): Direction {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? 'Right' : 'Left';
  return dy > 0 ? 'Down' : 'Up';
}

/**
 * Sends a swipe as soon as a finger has moved far enough, and another at each change of direction. A
 * swipe with the action of a held key is held too: it is released when the swipe ends.
 */
export function listenToTouches<Action>(
  element: HTMLElement,
  { swipe, tap, hold = [] }: Bindings<Action>,
  dispatch: (action: Action) => void,
): Undo {
  if (!swipe && tap === undefined) return () => {};
  const fingers = new Map<number, { x: number; y: number; swiped?: Direction }>();

  function send(direction: Direction | undefined, pressed: boolean): void {
    const action = direction && swipe?.[direction];
    if (action === undefined) return;
    const held = hold.find(({ keys }) => Object.values(keys).some((it) => !differ(it, action)));
    if (held) {
      const change = keyChange(Object.keys(held.keys), pressed);
      causedBy(change, () => dispatch(pressed ? action : held.release));
    } else if (pressed) dispatch(action);
  }

  function lift(pointerId: number): void {
    const swiped = fingers.get(pointerId)?.swiped;
    fingers.delete(pointerId);
    send(swiped, false);
  }

  function down({ pointerId, pointerType, clientX: x, clientY: y }: PointerEvent): void {
    if (pointerType !== 'mouse') fingers.set(pointerId, { x, y });
  }

  function move({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const from = fingers.get(pointerId);
    if (!from || Math.hypot(x - from.x, y - from.y) < SWIPE_DISTANCE) return;
    const swiped = directionOf(x - from.x, y - from.y);
    fingers.set(pointerId, { x, y, swiped });
    if (swiped === from.swiped) return;
    send(from.swiped, false);
    send(swiped, true);
  }

  function up(event: PointerEvent): void {
    move(event);
    const finger = fingers.get(event.pointerId);
    lift(event.pointerId);
    if (finger && !finger.swiped && tap !== undefined) dispatch(tap);
  }

  const { touchAction } = element.style;
  element.style.touchAction = swipe ? 'none' : 'manipulation';
  return undoAll(
    listen(element, 'pointerdown', down),
    listen(element, 'pointermove', move),
    listen(element, 'pointerup', up),
    listen(element, 'pointercancel', ({ pointerId }: PointerEvent) => lift(pointerId)),
    () => [...fingers.keys()].forEach(lift),
    () => (element.style.touchAction = touchAction),
  );
}
