// The route of docs/animation.md that streams a GIF. Each host's tests run it as it is written.
import { circle, rect } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { expect } from 'vitest';
import { CHECKOUT, read } from './project';

const page = read(CHECKOUT, 'docs/animation.md');

/** TypeScript that exports `GET`. */
export const TYPED_ROUTE = /## Streaming a GIF[^]*?```ts\n([^]*?)```/.exec(page)![1];
export const ROUTE = TYPED_ROUTE.replace('(): Response', '()');

/** The route for a host without Node, where `wasm` is what to import resvg from. */
export const routeOnWasm = (wasm: string) =>
  ROUTE.replace(
    `import { gif } from 'sceneprint/animate';`,
    `import wasm from '${wasm}';
    import { loadRaster } from 'sceneprint/wasm';
    const { gif } = await loadRaster(wasm);`,
  );

export function expectStreamed(bytes: ArrayBuffer | ArrayLike<number>) {
  const frames = Array.from({ length: 200 }, (_, x) => [
    rect(0, 0, 200, 40, 'navy'),
    circle(x, 20, 8, 'gold'),
  ]);
  const whole = gif({ delay: 20 }).render(frames);
  expect(Buffer.from(bytes as ArrayBuffer).toString('base64')).toBe(whole.toString('base64'));
}
