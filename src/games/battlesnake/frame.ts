import type { Point } from '../../geometry/plane';

/** How a snake was eliminated. */
export interface Death {
  /** The engine's word, such as `'head-collision'` or `'out-of-health'`. */
  readonly cause: string;
  readonly turn: number;
  /** The `id` of the snake that it ran into, if any. */
  readonly eliminatedBy: string | null;
}

/** Who a snake is. This stays the same through a game. */
export interface Player {
  readonly id: string;
  readonly name: string;
  /** From `parseGames`, a `#rrggbb` that no other snake of the game has. */
  readonly color: string;
}

/** A snake at one turn. */
export interface Snake extends Player {
  /** From 0 to 100. */
  readonly health: number;
  /** Head first. Points may repeat, and may lie off the board. */
  readonly body: readonly Point[];
  /** Null while it lives. */
  readonly death: Death | null;
}

/** One turn of a game. (0, 0) is the top left cell and y goes down, whatever the file had. */
export interface Frame {
  readonly turn: number;
  /** In cells. */
  readonly width: number;
  /** In cells. */
  readonly height: number;
  readonly food: readonly Point[];
  /** A point is repeated where hazards stack. */
  readonly hazards: readonly Point[];
  /** The snakes that the file lists for this turn. Only engine frames list dead ones. */
  readonly snakes: readonly Snake[];
  /**
   * Every snake of the game, listed at this turn or not. It keeps colours and the scoreboard steady
   * when a snake leaves. `parseGames` always gives it; without it, `snakes` is used.
   */
  readonly players?: readonly Player[];
}

/** A game as a file recorded it. */
export interface RecordedGame {
  /** The file's id for the game, or else `game-1`, `game-2` and so on. Unique within the file. */
  readonly id: string;
  /** At least one, in order of turn. */
  readonly frames: readonly Frame[];
}

/** The direction in which y grows in a file: `'up'` since 2020, `'down'` in 2019. */
export type YAxis = 'up' | 'down';

export const MAX_SNAKES = 256;
/** Food, hazards and segments in one frame. Each is drawn with at most three shapes. */
export const MAX_POINTS = 300_000;
