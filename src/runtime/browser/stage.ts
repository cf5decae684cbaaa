import { boolean, checked, object } from '../../check/expect';
import type { Beep, Bindings } from '../../games/game';
import { sizeOptions } from '../../scene/layout/size-options';
import type { Scene } from '../../scene/shapes';
import { viewportFor } from '../../scene/viewport';
import { differ } from './differ';
import { display, type DisplayOptions } from './display';
import { windowOf, type Undo } from './dom';
import { bindInput } from './input';
import { speaker } from './speaker';

/** How a game on a page looks, sounds and is steered. */
export interface HostOptions<Action> extends DisplayOptions {
  /** Replaces the game's own bindings. `{}` takes no input. */
  readonly keys?: Bindings<Action> | undefined;
  /** Plays no beeps. Off by default. */
  readonly muted?: boolean | undefined;
}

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

function check(options: HostOptions<unknown>): void {
  const { muted = false, viewport, background, crisp } = options;
  checked('INVALID_OPTION', () => boolean(muted, 'muted'));
  sizeOptions({ background, crisp });
  if (viewport !== undefined) viewportFor([], viewport);
}

/** The options that affect the picture. */
const looks = ({ viewport, background, crisp }: DisplayOptions): DisplayOptions => ({
  viewport,
  background,
  crisp,
});

export function stage<Action>(
  element: HTMLCanvasElement,
  first: HostOptions<Action>,
  dispatch: (action: Action) => void,
): Stage<Action> {
  checked('INVALID_OPTION', () => object(first, 'options'));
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
    check(changes);
    const before = options;
    const { keys, muted, ...rest } = { ...before, ...changes };
    options = { keys, muted, ...looks(rest) };
    if (muted) sound.silence();
    // React makes equal options anew on every render, and binding again would let go of held keys.
    if (differ(before.keys, keys)) bind(keys);
    if (shown && differ(looks(before), looks(options))) show(shown);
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
    set(first);
  } catch (error) {
    close();
    throw error;
  }
  return { show, beep, set, close, reopen };
}
