// The rules of 2048. Each tile has an id that it keeps for as long as it is on the board.
export const SIDE = 4;

export interface Tile {
  readonly id: number;
  readonly value: number;
  readonly x: number;
  readonly y: number;
}

export interface State {
  readonly tiles: readonly Tile[];
  /** The tiles that the last move merged into others, each in the cell where that happened. */
  readonly merged: readonly Tile[];
  readonly nextId: number;
  readonly seed: number;
}

export type Way = 'left' | 'right' | 'up' | 'down';

const PLACES = Array.from({ length: SIDE }, (_, i) => i);
export const CELLS = PLACES.flatMap((y) => PLACES.map((x) => ({ x, y })));

function withNewTile({ tiles, merged, nextId, seed }: State): State {
  const next = (seed * 48_271) % 2_147_483_647;
  const free = CELLS.filter(({ x, y }) => !tiles.some((it) => it.x === x && it.y === y));
  const tile = { id: nextId, value: next % 11 === 0 ? 4 : 2, ...free[next % free.length] };
  return { tiles: [...tiles, tile], merged, nextId: nextId + 1, seed: next };
}

/** `seed` is a whole number above 0. */
export const newGame = (seed: number): State =>
  withNewTile(withNewTile({ tiles: [], merged: [], nextId: 0, seed }));

/** Pushes all the tiles one way. If none can move, the state stays the same. */
export function push(state: State, way: Way): State {
  const [along, across] =
    way === 'left' || way === 'right' ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const places = way === 'left' || way === 'up' ? PLACES : [...PLACES].reverse();
  const tiles: Tile[] = [];
  const merged: Tile[] = [];
  let hasMoved = false;
  for (const line of PLACES) {
    const waiting = places.flatMap((place) =>
      state.tiles.filter((it) => it[across] === line && it[along] === place),
    );
    for (const place of places) {
      const tile = waiting.shift();
      if (!tile) break;
      const twin = waiting.at(0)?.value === tile.value ? waiting.shift() : undefined;
      if (twin) merged.push({ ...twin, [along]: place });
      tiles.push({ ...tile, [along]: place, value: twin ? 2 * tile.value : tile.value });
      hasMoved ||= twin !== undefined || tile[along] !== place;
    }
  }
  return hasMoved ? withNewTile({ ...state, tiles, merged }) : state;
}

/** The states of a game by a player who keeps the large tiles in a corner, for at most `moves` moves. */
export function play(seed: number, moves: number): State[] {
  const states = [newGame(seed)];
  for (let move = 0; move < moves; move++) {
    const state = states[move];
    const ways: Way[] = move % 2 === 0 ? ['left', 'down'] : ['down', 'left'];
    const next = [...ways, 'right' as const, 'up' as const]
      .map((way) => push(state, way))
      .find((it) => it !== state);
    if (!next) break;
    states.push(next);
  }
  return states;
}
