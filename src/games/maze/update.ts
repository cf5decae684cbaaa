import type { Direction } from '../game';
import { checkAction } from '../shared/actions';
import { STEERING_ACTIONS } from '../shared/controls';
import { OPPOSITE, sameCell } from '../shared/grid';
import { togglePause } from '../shared/status';
import type { MazeAction } from './actions';
import { ahead, DOT, EMPTY, hasDots, isOpen, POWER_DOT } from './cells';
import { moveMonsters } from './monsters';
import { lineUp, start, WAIT, type MazeState, type Monster } from './state';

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

const startAgain = (state: MazeState): MazeState => ({ ...state, ...lineUp(state.layout) });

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
