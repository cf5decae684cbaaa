import type { Point } from '../../geometry/plane';
import type { Direction, Status } from '../game';
import type { Random } from '../shared/random';
import { cellsOf, MONSTER, PLAYER, type Rows } from './cells';

/** The cell that a player or a monster is on, and the way that it faces. */
export interface Runner {
  readonly x: number;
  readonly y: number;
  readonly direction: Direction;
}

/**
 * How a monster hunts. A `Chaser` makes for the player, and an `Ambusher` for four cells ahead of
 * the player. A `Lurker` chases from afar and turns for home when near. A `Wanderer` goes at random.
 */
export type MonsterKind = 'Chaser' | 'Ambusher' | 'Lurker' | 'Wanderer';

/** A monster of a maze chase. */
export interface Monster extends Runner {
  readonly kind: MonsterKind;
  /** Where it starts, and where it goes when eaten. */
  readonly home: Point;
  /**
   * Ticks until it wakes, which it puts off while the player is on its cell. Asleep, it can
   * neither catch nor be eaten.
   */
  readonly sleep: number;
  /** Whether it flees and can be eaten. */
  readonly scared: boolean;
}

/** A maze chase, as JSON data. */
export interface MazeState {
  /** The maze as each level starts, a character a cell. */
  readonly layout: readonly string[];
  /** The same, with a space for each dot that has been eaten. */
  readonly rows: readonly string[];
  readonly player: Runner;
  /** A turn that waits for the next opening. */
  readonly turn: Direction | null;
  /** Whether the player's mouth is open. It changes with each step. */
  readonly mouthOpen: boolean;
  readonly monsters: readonly Monster[];
  /** Ticks until the monsters are no longer scared. */
  readonly power: number;
  /** The monsters eaten since the last power dot. */
  readonly eaten: number;
  /** Ticks of play since everyone was last at the start. */
  readonly ticks: number;
  /** Ticks for which everything stands still, after a catch or before a start. */
  readonly wait: number;
  /** Whether the player has just been caught. */
  readonly caught: boolean;
  readonly lives: number;
  readonly score: number;
  /** From 1. */
  readonly level: number;
  readonly status: Status;
  /** The state of the generator that steers wandering monsters. */
  readonly random: number;
}

export const MONSTER_KINDS: readonly MonsterKind[] = ['Chaser', 'Ambusher', 'Lurker', 'Wanderer'];

const LIVES = 3;
/** Ticks for which everything stands still before a start, and after a catch. */
export const WAIT = 6;
/** Ticks between one monster's waking and the next one's. */
const STAGGER = 12;

type Progress = 'layout' | 'rows' | 'lives' | 'score' | 'level' | 'status' | 'random';

/** Everyone at the start. */
export const lineUp = (layout: Rows): Omit<MazeState, Progress> => ({
  player: { ...cellsOf(layout, PLAYER)[0], direction: 'Right' },
  turn: null,
  mouthOpen: true,
  monsters: cellsOf(layout, MONSTER).map((home, i) => ({
    ...home,
    direction: 'Up',
    kind: MONSTER_KINDS[i % MONSTER_KINDS.length],
    home,
    sleep: i * STAGGER,
    scared: false,
  })),
  power: 0,
  eaten: 0,
  ticks: 0,
  wait: WAIT,
  caught: false,
});

export const start = (random: Random, layout: Rows): MazeState => ({
  layout,
  rows: layout,
  ...lineUp(layout),
  lives: LIVES,
  score: 0,
  level: 1,
  status: 'Playing',
  random,
});
