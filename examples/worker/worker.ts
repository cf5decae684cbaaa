// A Cloudflare Worker that serves thumbnails: GET /42.png?width=256 is the start of Snake game 42.
// It keeps no state, so the host may run as many as the traffic needs. See docs/deploying.md.
import wasm from '@resvg/resvg-wasm/index_bg.wasm';
import { newGame, SceneprintError } from 'sceneprint';
import { loadRaster } from 'sceneprint/wasm';

/** A worker has little memory, and a stranger chooses the width. */
const MAX_WIDTH = 1200;

const refuse = (status: number, message: string): Response => new Response(message, { status });

const { thumbnail } = await loadRaster(wasm);
// The first picture takes longer than the free plan allows a request, so it is drawn at startup.
thumbnail(newGame(0));

export default {
  fetch(request: Request): Response {
    const { pathname, searchParams } = new URL(request.url);
    const seed = /^\/(\d{1,9})\.png$/.exec(pathname)?.[1];
    if (seed === undefined) return refuse(404, 'Try /42.png?width=256');
    const width = Number(searchParams.get('width') ?? 400);
    if (width > MAX_WIDTH) return refuse(400, `width: at most ${MAX_WIDTH}`);

    try {
      return new Response(thumbnail(newGame(Number(seed)), { width }), {
        headers: { 'Content-Type': 'image/png', 'Cache-Control': 'public, max-age=86400' },
      });
    } catch (error) {
      if (error instanceof SceneprintError && error.code === 'INVALID_OPTION')
        return refuse(400, error.message);
      throw error;
    }
  },
};
