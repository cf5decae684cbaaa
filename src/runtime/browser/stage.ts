import { boolean, checked, isObject, mismatch } from '../../check/expect';
import type { Beep, Bindings } from '../../games/game';
import { sizeOptions } from '../../render/size-options';
import type { Scene } from '../../scene/nodes';
import { viewportFor } from '../../scene/viewport';
import { keyboard } from '../keyboard';
import { display, type DisplayOptions } from './display';
import { differ, undoAll, windowOf, type Dom, type Undo } from './dom';
import { listenToKeys } from './keys';
import { speaker } from './speaker';
import { listenToTouches } from './touch';

/**
 * Sends the actions for keys, and for swipes and taps on `element`, until the function returned is
 * called. Keys count anywhere on the page; if `element` has a `tabindex`, only while it has the
 * focus. Bound keys do not scroll, and form fields and shortcuts keep theirs.
 *
 * @example
 * ```ts
 * const { dispatch } = run(snake, { interpreter });
 * const unbind = bindInput(document.querySelector('canvas')!, snake.keys ?? {}, dispatch);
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

/** How a game on a page looks, sounds and is controlled. */
export interface HostOptions<Action> extends DisplayOptions {
  /** Replaces the game's own bindings. `{}` takes no input. */
  readonly keys?: Bindings<Action> | undefined;
  /** Plays no beeps. Off by default. */
  readonly muted?: boolean | undefined;
}

export const HOST_OPTIONS = ['viewport', 'background', 'crisp', 'keys', 'muted'];

/** The page's side of a game: picture, sound and input. While it is closed it does nothing. */
export interface Stage<Action> {
  readonly show: (scene: Scene) => void;
  readonly beep: (beep: Beep) => void;
  /** Changes the options given, and keeps the others. */
  readonly set: (options: HostOptions<Action>) => void;
  /** Removes every listener, and leaves the last picture. */
  readonly close: () => void;
  /** Undoes `close`. */
  readonly reopen: () => void;
}

function checkValues(options: HostOptions<unknown>): void {
  const { muted = false, viewport, background, crisp } = options;
  checked('INVALID_OPTION', () => boolean(muted, 'muted'));
  sizeOptions({ background, crisp });
  if (viewport !== undefined) viewportFor([], viewport);
}

/** The options that affect the picture. */
const displayOptions = ({ viewport, background, crisp }: DisplayOptions): DisplayOptions => ({
  viewport,
  background,
  crisp,
});

export function stage<Action>(
  element: HTMLCanvasElement,
  initial: HostOptions<Action>,
  dispatch: (action: Action) => void,
): Stage<Action> {
  let picture = display(element);
  const sound = speaker(windowOf(element));
  let options: HostOptions<Action> = {};
  let shown: Scene | undefined;
  let unbind: Undo | undefined;
  let open = true;

  function show(scene: Scene): void {
    shown = scene;
    if (open) picture.show(scene, options);
  }

  function bind(keys: Bindings<Action> | undefined): void {
    const old = unbind;
    unbind = undefined;
    old?.();
    if (open && keys !== undefined) unbind = bindInput(element, keys, dispatch);
  }

  function set(changes: HostOptions<Action>): void {
    checkValues(changes);
    const before = options;
    const { keys, muted, ...rest } = { ...before, ...changes };
    options = { keys, muted, ...displayOptions(rest) };
    if (muted) sound.silence();
    // React makes new but equal options on every render, and binding again would release held keys.
    if (differ(before.keys, keys)) bind(keys);
    if (shown && differ(displayOptions(before), displayOptions(options))) show(shown);
  }

  function close(): void {
    open = false;
    bind(undefined);
    picture.close();
    sound.silence();
  }

  function reopen(): void {
    if (open) return;
    open = true;
    picture = display(element);
    bind(options.keys);
    if (shown) show(shown);
  }

  function beep(tone: Beep): void {
    if (open && !options.muted) sound.beep(tone);
  }

  try {
    set(initial);
  } catch (error) {
    close();
    throw error;
  }
  return { show, beep, set, close, reopen };
}
