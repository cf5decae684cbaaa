// The rules of Maze: its actions, its state, and how the player and the monsters move.
import type { Point } from '../../geometry/plane';
import type { Direction, Status } from '../game';
import { checkAction } from '../shared/checks';
import { STEERING_ACTIONS, togglePause } from '../shared/controls';
import { OPPOSITE, sameCell, STEP } from '../shared/grid';
import { below, type Random } from '../shared/random';
import {
  ahead,
  cellsOf,
  DOT,
  EMPTY,
  exits,
  hasDots,
  isOpen,
  MONSTER,
  PLAYER,
  POWER_DOT,
  type Rows,
} from './cells';

/** What can happen in a maze chase. */
export type MazeAction =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'Turn'; readonly direction: Direction }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };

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
const WAIT = 6;
/** Ticks between one monster's waking and the next one's. */
const STAGGER = 12;

type Progress = 'layout' | 'rows' | 'lives' | 'score' | 'level' | 'status' | 'random';

/** Everyone at the start. */
const startingPositions = (layout: Rows): Omit<MazeState, Progress> => ({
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
  ...startingPositions(layout),
  lives: LIVES,
  score: 0,
  level: 1,
  status: 'Playing',
  random,
});

const AMBUSH_CELLS = 4;
const LURKING_CELLS = 5;
/** Of every `PERIOD` Ticks, all wander for the last few, which frees any that go round in a loop. */
const [PERIOD, WANDERING] = [60, 12];

/** The square of the distance, which is enough to compare two of them. */
const squaredDistance = (a: Point, b: Point): number =>
  (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);

/** The cell that a monster heads for, or none if it moves at random. */
function target(monster: Monster, { player, ticks }: MazeState): Point | undefined {
  if (ticks % PERIOD >= PERIOD - WANDERING) return undefined;
  switch (monster.kind) {
    case 'Chaser':
      return player;
    case 'Ambusher': {
      const { x, y } = STEP[player.direction];
      return { x: player.x + AMBUSH_CELLS * x, y: player.y + AMBUSH_CELLS * y };
    }
    case 'Lurker':
      return squaredDistance(monster, player) > LURKING_CELLS * LURKING_CELLS
        ? player
        : monster.home;
    case 'Wanderer':
      return undefined;
  }
}

/** A monster turns back only at a dead end. */
function choices(rows: Rows, monster: Monster): Direction[] {
  const all = exits(rows, monster);
  return all.length > 1 ? all.filter((it) => it !== OPPOSITE[monster.direction]) : all;
}

/** The direction to take: `roll` picks one at random, and of equally good ones the first is taken. */
function chooseDirection(
  monster: Monster,
  state: MazeState,
  directions: Direction[],
  roll: number,
): Direction {
  const goal = monster.scared ? state.player : target(monster, state);
  if (!goal) return directions[roll];
  const sign = monster.scared ? -1 : 1;
  const costs = directions.map(
    (way) => sign * squaredDistance(ahead(state.rows, monster, way), goal),
  );
  return directions[costs.indexOf(Math.min(...costs))];
}

/** Monsters miss one Tick in four at level 1, one in five at level 2, and every other if scared. */
const rests = ({ scared }: Monster, { ticks, level }: MazeState): boolean =>
  (ticks + 1) % (scared ? 2 : level + 3) === 0;

/** The state after every monster has had its move. */
function moveMonsters(state: MazeState): MazeState {
  let { random } = state;
  const monsters = state.monsters.map((monster) => {
    if (monster.sleep === 1 && sameCell(monster, state.player)) return monster;
    if (monster.sleep > 0) return { ...monster, sleep: monster.sleep - 1 };
    const directions = choices(state.rows, monster);
    if (directions.length === 0 || rests(monster, state)) return monster;
    const [roll, next] = below(random, directions.length);
    random = next;
    const direction = chooseDirection(monster, state, directions, roll);
    return { ...monster, ...ahead(state.rows, monster, direction), direction };
  });
  return { ...state, monsters, random };
}

const POINTS = { dot: 10, powerDot: 50, monsters: [200, 400, 800, 1600] };
/** In Ticks. */
const SLEEP_WHEN_EATEN = 20;

const powerTicks = (level: number): number => Math.max(16, 44 - 4 * level);

function movePlayer(state: MazeState): MazeState {
  const { rows, player, turn } = state;
  const direction = turn && isOpen(rows, player, turn) ? turn : player.direction;
  if (!isOpen(rows, player, direction)) return state;
  return {
    ...state,
    player: { ...ahead(rows, player, direction), direction },
    turn: turn === direction ? null : turn,
    mouthOpen: !state.mouthOpen,
  };
}

const scare = (monster: Monster): Monster => ({
  ...monster,
  scared: true,
  direction: monster.sleep > 0 ? monster.direction : OPPOSITE[monster.direction],
});

function eatDot(state: MazeState): MazeState {
  const { x, y } = state.player;
  const cell = state.rows[y][x];
  if (cell !== DOT && cell !== POWER_DOT) return state;
  const rows = state.rows.map((row, i) =>
    i === y ? row.slice(0, x) + EMPTY + row.slice(x + 1) : row,
  );
  if (cell === DOT) return { ...state, rows, score: state.score + POINTS.dot };
  return {
    ...state,
    rows,
    score: state.score + POINTS.powerDot,
    monsters: state.monsters.map(scare),
    power: powerTicks(state.level),
    eaten: 0,
  };
}

/** The player eats the scared monsters on its cell, unless another there catches it. */
function meet(state: MazeState): MazeState {
  const met = state.monsters.filter((it) => it.sleep === 0 && sameCell(it, state.player));
  if (met.some(({ scared }) => !scared)) {
    const lives = state.lives - 1;
    return {
      ...state,
      lives,
      caught: true,
      wait: WAIT,
      status: lives > 0 ? 'Playing' : 'GameOver',
    };
  }
  return met.reduce(eatMonster, state);
}

const eatMonster = (state: MazeState, prey: Monster): MazeState => ({
  ...state,
  monsters: state.monsters.map((it) =>
    it === prey ? { ...it, ...it.home, sleep: SLEEP_WHEN_EATEN, scared: false } : it,
  ),
  score: state.score + POINTS.monsters[Math.min(state.eaten, POINTS.monsters.length - 1)],
  eaten: state.eaten + 1,
});

function passTime(state: MazeState): MazeState {
  const { monsters, power, ticks } = state;
  return {
    ...state,
    monsters: power === 1 ? monsters.map((it) => ({ ...it, scared: false })) : monsters,
    power: Math.max(0, power - 1),
    ticks: ticks + 1,
  };
}

const startAgain = (state: MazeState): MazeState => ({
  ...state,
  ...startingPositions(state.layout),
});

function tick(state: MazeState): MazeState {
  if (state.status !== 'Playing') return state;
  if (state.caught && state.wait <= 1) return startAgain(state);
  if (state.wait > 0) return { ...state, wait: state.wait - 1 };

  const fed = eatDot(movePlayer(state));
  if (fed.rows !== state.rows && !hasDots(fed.rows)) {
    return startAgain({ ...fed, rows: fed.layout, level: fed.level + 1 });
  }
  // They meet after the player's move as well as after the monsters', so that two cannot swap cells.
  const met = meet(fed);
  return met.caught ? met : passTime(meet(moveMonsters(met)));
}

const steer = (state: MazeState, turn: Direction): MazeState =>
  state.status === 'Playing' && turn !== state.turn ? { ...state, turn } : state;

export function update(state: MazeState, action: MazeAction): MazeState {
  checkAction(action, STEERING_ACTIONS);
  switch (action.tag) {
    case 'Tick':
      return tick(state);
    case 'Turn':
      return steer(state, action.direction);
    case 'TogglePause':
      return togglePause(state);
    case 'Restart':
      return start(state.random, state.layout);
  }
}
