import { checked, functions } from '../../check/expect';
import type { Game } from '../../games/game';
import { checkGame } from '../checks';
import { drawChanges } from '../draw-changes';
import { loop, type LoopOptions, type Run } from '../loop';
import type { Dom } from './dom';
import { stage, type HostOptions, type Stage } from './stage';

/** The options of {@link mount}. */
export interface MountOptions<State, Action> extends LoopOptions<State>, HostOptions<Action> {}

/** A game that is being played on a page. `stop` also removes every listener. */
export interface Mounted<State, Action> extends Run<State, Action> {
  /** Turns the beeps off, or with `false` on again. */
  readonly mute: (muted?: boolean) => void;
}

/** `mount`, and the stage through which its options can be changed later. */
export function mountOnStage<State, Action>(
  canvas: HTMLCanvasElement,
  game: Game<State, Action>,
  options: MountOptions<State, Action>,
): [Mounted<State, Action>, Stage<Action>] {
  checked('INVALID_OPTION', () => {
    checkGame(game);
    functions(options, 'options', [], ['onError']);
  });
  const { keys = game.keys, onError: report } = options;
  const page = stage(canvas, { ...options, keys }, (action) => played.dispatch(action));
  const onError = (error: unknown): void => {
    page.close();
    if (!report) throw error;
    report(error);
  };
  let played: Run<State, Action>;
  try {
    const draw = drawChanges(game, (_, copy) => page.show(copy));
    played = loop(game, { ...options, onError }, draw, page.beep);
  } catch (error) {
    page.close();
    throw error;
  }
  const stop = (): void => {
    played.stop();
    page.close();
  };
  return [{ ...played, stop, mute: (muted = true) => page.set({ muted }) }, page];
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
): Mounted<State, Action> => mountOnStage(canvas, game, options)[0];
