import type { Point } from '../../geometry/plane';
import type { Direction } from '../game';
import { OPPOSITE, sameCell, STEP } from '../shared/grid';
import { below } from '../shared/random';
import { ahead, exits, type Rows } from './cells';
import type { MazeState, Monster } from './state';

const AMBUSH_CELLS = 4;
const LURKING_CELLS = 5;
/** Of every `PERIOD` Ticks, all wander for the last few, which frees any that go round in a loop. */
const [PERIOD, WANDERING] = [60, 12];

/** The square of the distance, which is enough to compare two of them. */
const distance = (a: Point, b: Point): number =>
  (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);

/** The cell that a monster makes for, or none if it goes at random. */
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
      return distance(monster, player) > LURKING_CELLS * LURKING_CELLS ? player : monster.home;
    case 'Wanderer':
      return undefined;
  }
}

/** A monster turns back only at a dead end. */
function choices(rows: Rows, monster: Monster): Direction[] {
  const all = exits(rows, monster);
  return all.length > 1 ? all.filter((it) => it !== OPPOSITE[monster.direction]) : all;
}

/** The way to go: `roll` picks one at random, and of equally good ones the first is taken. */
function chosen(monster: Monster, state: MazeState, ways: Direction[], roll: number): Direction {
  const goal = monster.scared ? state.player : target(monster, state);
  if (!goal) return ways[roll];
  const sign = monster.scared ? -1 : 1;
  const costs = ways.map((way) => sign * distance(ahead(state.rows, monster, way), goal));
  return ways[costs.indexOf(Math.min(...costs))];
}

/** Monsters miss one Tick in four at level 1, one in five at level 2, and every other if scared. */
const rests = ({ scared }: Monster, { ticks, level }: MazeState): boolean =>
  (ticks + 1) % (scared ? 2 : level + 3) === 0;

/** The state after every monster has had its move. */
export function moveMonsters(state: MazeState): MazeState {
  let { random } = state;
  const monsters = state.monsters.map((monster) => {
    if (monster.sleep === 1 && sameCell(monster, state.player)) return monster;
    if (monster.sleep > 0) return { ...monster, sleep: monster.sleep - 1 };
    const ways = choices(state.rows, monster);
    if (ways.length === 0 || rests(monster, state)) return monster;
    const [roll, next] = below(random, ways.length);
    random = next;
    const direction = chosen(monster, state, ways, roll);
    return { ...monster, ...ahead(state.rows, monster, direction), direction };
  });
  return { ...state, monsters, random };
}
