// Makes one file for the page. resvg is WebAssembly here, and is fetched only when this starts.
import wasm from '@resvg/resvg-wasm/index_bg.wasm?url';
import type { Scene } from 'sceneprint';
import { loadRaster, type AnimationFrame, type GifOptions } from 'sceneprint/wasm';
import { view as chess } from '../../chess/view';
import { GAMES } from '../play/games';

interface Still {
  readonly format: 'png' | 'jpeg' | 'webp';
  readonly scene: Scene;
}

/** A game comes as its states, which are far quicker to send than their scenes. */
interface Film {
  readonly format: 'gif';
  readonly game: string;
  readonly frames: readonly { readonly state: unknown; readonly delay: number }[];
  readonly options?: GifOptions;
}

export type Order = Still | Film;
export type Answer = { readonly file: Blob } | { readonly problem: string };

const VIEWS = [...GAMES, { name: 'chess', view: chess }];

function* framesOf({ game, frames }: Film): Generator<AnimationFrame> {
  const view = VIEWS.find(({ name }) => name === game)!.view as (state: unknown) => Scene;
  for (const { state, delay } of frames) yield { scene: view(state), delay };
}

async function make(order: Order): Promise<Blob> {
  const raster = await loadRaster(wasm);
  const bytes =
    order.format === 'gif'
      ? raster.gif(order.options).render(framesOf(order))
      : raster[order.format]().render(order.scene);
  return new Blob([bytes], { type: `image/${order.format}` });
}

addEventListener('message', ({ data }: MessageEvent<Order>) =>
  make(data).then(
    (file) => postMessage({ file } satisfies Answer),
    (error: Error) => postMessage({ problem: error.message } satisfies Answer),
  ),
);
