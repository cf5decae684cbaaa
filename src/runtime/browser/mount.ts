import { checked } from '../../check/expect';
import { optionsOf } from '../../check/options';
import type { Game } from '../../games/game';
import { checkGame, loop, LOOP_OPTIONS, type Loop, type LoopOptions, type Run } from '../loop';
import { drawChanges } from '../run';
import { undoAll, type Dom } from './dom';
import { HOST_OPTIONS, stage, type HostOptions } from './stage';

/** The options of {@link mount}. */
export interface MountOptions<State, Action> extends LoopOptions<State>, HostOptions<Action> {}

/** A game that is being played on a page. `stop` also removes every listener. */
export interface Mounted<State, Action> extends Run<State, Action> {
  /** Turns the beeps off, or with `false` on again. */
  readonly mute: (muted?: boolean) => void;
}

/** A mounted game, with the controls that a component needs and its user does not. */
export interface Host<State, Action> {
  readonly mounted: Mounted<State, Action>;
  /** Changes the options given, and keeps the others. */
  readonly set: (options: HostOptions<Action>) => void;
  /** Stops the game's time and removes every listener, but keeps the game. */
  readonly suspend: () => void;
  /** Continues after `suspend`, unless the game has been stopped. */
  readonly resume: () => void;
}

export function host<State, Action>(
  canvas: HTMLCanvasElement,
  game: Game<State, Action>,
  options: MountOptions<State, Action>,
): Host<State, Action> {
  checked('INVALID_OPTION', () => {
    checkGame(game);
    optionsOf(options, [...HOST_OPTIONS, ...LOOP_OPTIONS, 'onState']);
  });
  const { keys = game.keys } = options;
  // The stage is made before the loop, so that bad options are refused before a game starts.
  const page = stage(canvas, { ...options, keys }, (action) => playing.run.dispatch(action));
  const draw = drawChanges(game, (_, copy) => page.show(copy));
  let playing: Loop<State, Action>;
  try {
    playing = loop(game, options, { draw, onBeep: page.beep, onStop: page.close });
  } catch (error) {
    page.close();
    throw error;
  }

  return {
    mounted: { ...playing.run, mute: (muted = true) => page.set({ muted }) },
    set: page.set,
    suspend: undoAll(playing.pause, page.close),
    resume: () => {
      if (playing.stopped()) return;
      page.reopen();
      playing.resume();
    },
  };
}

/**
 * Plays a game on a canvas, with its keys, swipes and beeps. The canvas takes the scene's size in
 * CSS pixels unless your CSS sizes it, and stays sharp at any size and device pixel ratio.
 *
 * @example
 * ```ts
 * const { stop } = mount(document.querySelector('canvas')!, snake);
 * ```
 */
export const mount = <State, Action>(
  canvas: Dom<'HTMLCanvasElement'>,
  game: Game<State, Action>,
  options: MountOptions<State, Action> = {},
): Mounted<State, Action> => host(canvas, game, options).mounted;
