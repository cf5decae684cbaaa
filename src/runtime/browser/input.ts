import { checked, isObject, mismatch } from '../../check/expect';
import type { Bindings } from '../../games/game';
import { keyboard } from '../keyboard';
import { undoAll, type Dom } from './dom';
import { listenToKeys } from './keys';
import { listenToTouches } from './touch';

/**
 * Sends the actions for keys, and for swipes and taps on `element`, until the function returned is
 * called. Keys count anywhere on the page; if `element` has a `tabindex`, only while it has the
 * focus. Bound keys do not scroll, and form fields and shortcuts keep theirs.
 *
 * @example
 * ```ts
 * const unbind = bindInput(board, snake.keys ?? {}, run(snake, { interpreter }).dispatch);
 * ```
 */
export function bindInput<Action>(
  element: Dom<'HTMLElement'>,
  bindings: Bindings<Action>,
  dispatch: (action: Action) => void,
): () => void {
  checked('INVALID_OPTION', () => {
    if (!isObject(element) || !element.style) mismatch(element, 'element', 'an HTML element');
  });
  const keys = keyboard(bindings, dispatch);
  return undoAll(listenToTouches(element, bindings, dispatch), listenToKeys(element, keys));
}
