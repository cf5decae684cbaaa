import { createElement, useInsertionEffect, useRef, useState, type ReactElement } from 'react';
import type { Game } from '../../games/game';
import { host, type Host, type Mounted, type MountOptions } from '../browser/mount';
import { useBeforePaint, useCanvas, type CanvasAttributes } from './scene-canvas';

/** The props of {@link GameCanvas}. Another `game` or `seed` starts a new game; no other prop does. */
export interface GameCanvasProps<State, Action>
  extends MountOptions<State, Action>, CanvasAttributes {
  /** Make it once, outside the component or in `useMemo`. */
  readonly game: Game<State, Action>;
  /** Gets each game as it starts, for its `dispatch`, `state` and `replay`. */
  readonly onStart?: ((mounted: Mounted<State, Action>) => void) | undefined;
}

/**
 * A canvas on which a game is played, as by `mount`. Frames go straight to the canvas and change
 * no React state. Without `onError`, an error goes to the nearest error boundary. While
 * Suspense or Activity hides the canvas, the game waits.
 *
 * @example
 * ```tsx
 * <GameCanvas game={snake} aria-label="Snake" />
 * ```
 */
export function GameCanvas<State, Action>(props: GameCanvasProps<State, Action>): ReactElement {
  const { game, seed, clock, onStart, onState, onError, ref, ...others } = props;
  const { keys = game?.keys, muted, viewport, background, crisp, ...attributes } = others;
  const settings = { keys, muted, viewport, background, crisp };
  const current = { settings, clock, onStart, onState, onError };
  const latest = useRef(current);
  const canvas = useCanvas(ref);
  const playing = useRef<Host<State, Action> | undefined>(undefined);
  const [failure, setFailure] = useState<{ readonly error: unknown }>();

  useBeforePaint(() => {
    latest.current = current;
    playing.current?.set(settings);
  });

  // React also undoes layout effects and plain ones when it only hides a component, as Suspense and
  // Activity do. An insertion effect is the one kind that lasts until the component is removed.
  useInsertionEffect(
    () => () => {
      playing.current?.mounted.stop();
      playing.current = undefined;
    },
    [game, seed],
  );

  function start(): Host<State, Action> {
    const started = host(canvas.current, game, {
      ...latest.current.settings,
      seed,
      clock: latest.current.clock,
      onState: (state) => latest.current.onState?.(state),
      onError: (error) => {
        if (latest.current.onError) latest.current.onError(error);
        else setFailure({ error });
      },
    });
    try {
      latest.current.onStart?.(started.mounted);
    } catch (error) {
      started.mounted.stop();
      throw error;
    }
    return started;
  }

  useBeforePaint(() => {
    playing.current?.resume();
    playing.current ??= start();
    return playing.current.suspend;
  }, [game, seed]);

  if (failure) throw failure.error;
  return createElement('canvas', { ...attributes, ref: canvas });
}
