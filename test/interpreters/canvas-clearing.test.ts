import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { canvas, rect, type SizeOptions } from 'sceneprint';
import { describe, expect, it } from 'vitest';

describe('canvas leaves no trace of what its box held', () => {
  const opaque = [rect(0, 0, 10, 10, 'teal')];

  it.each<[string, typeof opaque, SizeOptions, (ctx: SKRSContext2D) => unknown]>([
    ['under an opaque background', opaque, {}, () => {}],
    ['under a translucent background', [rect(0, 0, 10, 10, '#0808')], {}, () => {}],
    ['under no background', [rect(5, 5, 5, 5, 'teal')], {}, () => {}],
    ['in clear padding', opaque, { width: 20, height: 10, background: '#0000' }, () => {}],
    ["under the caller's alpha", opaque, {}, (ctx) => (ctx.globalAlpha = 0.5)],
    ["under the caller's blending", opaque, {}, (ctx) => (ctx.globalCompositeOperation = 'xor')],
    ["under the caller's filter", opaque, {}, (ctx) => (ctx.filter = 'opacity(50%)')],
    ["under the caller's transform", opaque, {}, (ctx) => ctx.scale(1.47, 1.47)],
  ])('%s', (_, scene, options, prepare) => {
    const [dirty, cleared] = [false, true].map((clear) => {
      const ctx = createCanvas(20, 20).getContext('2d');
      ctx.fillStyle = 'red';
      ctx.fillRect(0, 0, 20, 20);
      prepare(ctx);
      if (clear) ctx.clearRect(0, 0, options.width ?? 10, 10);
      canvas(ctx, options).render(scene);
      return [...ctx.getImageData(0, 0, 20, 20).data];
    });
    expect(dirty).toEqual(cleared);
  });
});

it('canvas paints nothing outside a picture whose size was rounded down', () => {
  const ctx = createCanvas(20, 20).getContext('2d');
  canvas(ctx, { scale: 1.24 }).render([rect(0, 0, 10, 10, 'black'), rect(0, 0, 10, 10, 'red')]);
  expect([...ctx.getImageData(11, 5, 2, 1).data]).toEqual([255, 0, 0, 255, 0, 0, 0, 0]);
});
