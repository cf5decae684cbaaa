// Makes one file for the page. resvg is WebAssembly here, and is fetched only when this starts.
import wasm from '@resvg/resvg-wasm/index_bg.wasm?url';
import type { Game, Replay, Scene } from 'sceneprint';
import { loadRaster, type AnimationFrame } from 'sceneprint/wasm';
import { GAMES } from '../play/games';

/** A scene to make a PNG of, or a replay to make a GIF of. */
export type Order = { readonly scene: Scene } | { readonly replay: Replay };
export type Answer = { readonly file: Blob } | { readonly problem: string };

/** In milliseconds. Pong ticks faster than a GIF can play, so some of its states are left out. */
const SHORTEST_FRAME = 30;

/** Plays a replay again. Ticks that change nothing, as in a pause, take no time. */
function* framesOf(game: Game<unknown, unknown>, replay: Replay): Generator<AnimationFrame> {
  let state = game.newGame(replay.seed);
  let delay = 0;
  for (const action of replay.actions) {
    const next = game.update(state, action);
    if ((action as { tag: string }).tag === 'Tick' && next !== state) delay += game.delay(state);
    if (delay >= SHORTEST_FRAME) {
      yield { scene: game.view(state), delay };
      delay = 0;
    }
    state = next;
  }
  yield game.view(state);
}

async function make(order: Order): Promise<Blob> {
  const { png, gif } = await loadRaster(wasm);
  if ('scene' in order) return new Blob([png().render(order.scene)], { type: 'image/png' });
  const game = GAMES.find(({ name }) => name === order.replay.game) as Game<unknown, unknown>;
  return new Blob([gif().render(framesOf(game, order.replay))], { type: 'image/gif' });
}

addEventListener('message', ({ data }: MessageEvent<Order>) =>
  make(data).then(
    (file) => postMessage({ file } satisfies Answer),
    (error: Error) => postMessage({ problem: error.message } satisfies Answer),
  ),
);
