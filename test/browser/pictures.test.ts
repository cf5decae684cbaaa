import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import type { SceneNode } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { checkInterpreter, samples } from 'sceneprint/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { html } from '../../examples/html';
import { asBox } from '../../src/geometry/boxes';
import { EVERYDAY } from '../bench/everyday-scenes';
import { launchChromium } from '../support/chromium';
import { decodePng, pixelAt } from '../support/decode';
import { blockDistance } from '../support/handlers';
import { FONT_FILE } from '../support/peers';
import { expectSamePicture, inkEdges, sizeOf, WAYS } from './same-picture';

let browser: Browser;
let page: Page;

beforeAll(async () => {
  const entry = fileURLToPath(new URL('pictures.page.ts', import.meta.url));
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, write: false });
  browser = await launchChromium();
  page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate((font) => window.kit.loadFont(font), readFileSync(FONT_FILE, 'base64'));
});

afterAll(() => browser?.close());

describe.each(WAYS)('%s in Chromium at scale %s gives the picture that png gives', (how, scale) => {
  test.each(samples)('$name', async (sample) => {
    const order = [sample.name, how, sizeOf(sample, scale)] as const;
    expectSamePicture(
      sample,
      scale,
      await page.evaluate((it) => window.kit.drawSample(...it), order),
    );
  });
});

test('checkInterpreter runs in a page, and passes canvas and svg there', async () => {
  const problems = await page.evaluate(async () => {
    const { canvas, checkInterpreter, context, drawnMarkup, imageOf, svg } = window.kit;
    const ctx = context(300, 200);
    return [
      await checkInterpreter(canvas(ctx), { toImage: () => imageOf(ctx) }),
      await checkInterpreter(svg(), { toImage: (it) => drawnMarkup(it).then(imageOf) }),
    ];
  });
  expect(problems).toEqual([[], []]);
});

describe('the HTML example', () => {
  const toImage = async (markup: string, size: { width: number; height: number }) => {
    await page.evaluate((it) => {
      document.body.style.margin = '0';
      document.body.innerHTML = it;
    }, markup);
    return decodePng(await page.screenshot({ clip: { x: 0, y: 0, ...size } }));
  };
  beforeAll(() => page.setViewportSize({ width: 1280, height: 820 }));
  afterAll(() => page.evaluate(() => document.body.replaceChildren()));

  test('draws every sample', async () => {
    expect(await checkInterpreter(html, { toImage })).toEqual([]);
  });

  /** A horizontal or vertical line is a box, which a browser moves to whole pixels. */
  function snapped(node: SceneNode): SceneNode {
    if (node.tag !== 'Polygon' || !asBox(node.points)) return node;
    const points = node.points.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
    return { ...node, points };
  }

  test.each(EVERYDAY)('draws $name', async ({ scene, width, height }) => {
    const picture = await toImage(html.render(scene(0)), { width, height });
    const { worst, mean } = blockDistance(picture, rgba().render(scene(0).map(snapped)));
    expect(worst).toBeLessThan(48);
    expect(mean).toBeLessThan(1);
  });
});

describe.each([false, true])('on a context, offscreen: %s', (offscreen) => {
  test.each([1.5, 2])(
    'a checkerboard at ratio %s is the same twice, state and all',
    async (ratio) => {
      const { pictures, states } = await page.evaluate(
        ({ ratio, offscreen }) => {
          const { canvas, context, imageOf, pixels, rect, text } = window.kit;
          const cells = Array.from({ length: 49 }, (_, i) =>
            rect((i % 7) * 7, Math.floor(i / 7) * 7, 7, 7, i % 2 ? '#fff' : '#00f8'),
          );
          const dot = pixels(40, 40, 20, 20, { width: 1, height: 1, data: [255, 0, 0, 128] });
          const ctx = context(100, 100, offscreen);
          ctx.scale(ratio, ratio);
          Object.assign(ctx, { fillStyle: 'teal', font: '9px serif' });
          Object.assign(ctx, { textAlign: 'end', textBaseline: 'top' });
          const state = () => {
            const values: Record<string, string> = { transform: String(ctx.getTransform()) };
            for (const key in ctx) values[key] = String(ctx[key]);
            return values;
          };
          const states = [state()];
          const pictures = [1, 2].map(() => {
            const scene = [...cells, dot, text(2, 20, 'hi', 'red', 12)];
            canvas(ctx).render(scene, { width: 49, height: 49 });
            states.push(state());
            return [...imageOf(ctx).data];
          });
          // A clip left behind would keep this from the corner.
          ctx.fillRect(0, 0, 100, 100);
          return { states, pictures: [...pictures, [...imageOf(ctx).data.slice(-4)]] };
        },
        { ratio, offscreen },
      );
      expect(pixelAt({ width: 100, data: pictures[0] }, 10 * ratio, 2 * ratio)).toEqual([
        255, 255, 255, 255,
      ]);
      expect(pictures[1]).toEqual(pictures[0]);
      expect(states).toEqual([states[0], states[0], states[0]]);
      expect(pictures[2]).toEqual([0, 128, 128, 255]);
    },
  );

  test('Pixels is one bitmap draw, under the transform and alpha, in order', async () => {
    const { calls, data } = await page.evaluate((offscreen) => {
      const { canvas, context, imageOf, pixels, rect } = window.kit;
      const ctx = context(40, 40, offscreen);
      const calls: string[] = [];
      for (const name of ['drawImage', 'fillRect', 'putImageData']) {
        const original = ctx[name].bind(ctx);
        ctx[name] = (...args: unknown[]) => (calls.push(name), original(...args));
      }
      ctx.setTransform(0, 2, -2, 0, 40, 0); // A quarter turn clockwise, at twice the size.
      ctx.globalAlpha = 0.4;
      const image = { width: 2, height: 1, data: [255, 0, 0, 255, 0, 0, 255, 255] };
      canvas(ctx).render([pixels(0, 0, 20, 20, image), rect(0, 15, 20, 5, '#0f0')]);
      return { calls, data: [...imageOf(ctx).data] };
    }, offscreen);
    expect(calls).toEqual(['drawImage', 'fillRect']);
    expect(pixelAt({ width: 40, data }, 30, 19)).toEqual([255, 0, 0, 102]);
    expect(pixelAt({ width: 40, data }, 30, 20)).toEqual([0, 0, 255, 102]);
    const [red, green] = pixelAt({ width: 40, data }, 5, 10);
    expect(green).toBeGreaterThan(red);
  });
});

describe('colours mean what they mean to Chromium', () => {
  const compare = (css: string) =>
    page.evaluate((css) => {
      const { context, imageOf, parseScene, rect } = window.kit;
      const painted = (color: string) => {
        const ctx = context(1, 1);
        ctx.fillStyle = '#808080';
        ctx.fillRect(0, 0, 1, 1);
        ctx.fillStyle = color;
        ctx.fillRect(0, 0, 1, 1);
        return [...imageOf(ctx).data];
      };
      const theirs = CSS.supports('color', css) ? painted(css) : null;
      try {
        return { theirs, ours: painted((parseScene([rect(0, 0, 1, 1, css)])[0] as any).color) };
      } catch {
        return { theirs, ours: null };
      }
    }, css);

  test.each(
    `rebeccapurple; LightGoldenRodYellow; transparent; #AbC; #abc8; #11223344; rgb(1,2,3);
    rgba(1, 2, 3, .5); RGB(10% 20% 30%); rgb(1.4 200.6 3 / 40%); rgb(300 -20 1e2); rgba(9 8 7);
    rgb(none 100 50); rgb(10% 100 50); rgb(0 0 0 / 2); hsl(120deg 60% 40%); hsl(120, 60%, 40%);
    hsla(-90, 100%, 50%, 0.3); hsl(0.3turn 60 40); hsl(2rad 60% 40%); hsl(300grad 60% 40% / .7);
    hsl(30 150% 40%); hsl(30 -20% 40%); hwb(200 10% 30%); hwb(0 70% 70%); lab(50 40 -30);
    lab(60% -30% 20%); lab(120 0 0); lch(60 40 200deg); lch(50% 130 20); oklab(0.6 0.1 -0.1);
    oklab(60% 25% -25%); oklch(0.7 0.2 140); oklch(70% 0.4 30); oklch(70% 0.1 30 / 50%); oklch(0.5 none none);
    color(srgb 0.2 0.4 60%); color(srgb-linear 0.2 0.4 0.6); color(display-p3 1 0.5 0);
    color(a98-rgb 0.3 0.6 0.2); color(prophoto-rgb 0.4 0.5 0.3); color(rec2020 0.4 0.6 0.3);
    color(xyz 0.2 0.3 0.4); color(xyz-d50 0.2 0.3 0.4); color(xyz-d65 0.2 0.3 0.4 / 0.5);
    rgb(128 none none / none); hsl(0 50% 50%/NONE); color(srgb 1 1 1 / none); hwb(90 -20% 10%);
    hwb(250 40 -20); color(display-p3-linear 1 0 0); color(display-p3-linear 0.2 45% 0.02 / .5);
    rgb(1\r\n2\f3); rgb(1 /* red */ 2/**/3); rgb(1, 2, 3`.split(/;\s+/),
  )('%s', async (css) => {
    const { ours, theirs } = await compare(css);
    const off = Math.max(...theirs!.map((byte, i) => Math.abs(byte - (ours?.[i] ?? NaN))));
    expect(off, `${ours} against ${theirs}`).toBeLessThanOrEqual(1);
  });

  test('so does every mix of low, high and missing channels, in every function', async () => {
    const mixes = (...[first, second, third]: string[][]) =>
      first.flatMap((a) => second.flatMap((b) => third.map((c) => `${a} ${b} ${c}`)));
    const any = ['-20%', 'none', '0.3', '45%', '130%'];
    // Above 100%, Chromium's hsl() depends on the spelling: `HSL(` and `hsl(` give different colours.
    const upToFull = any.slice(0, -1);
    const hues = ['-400', 'none', '0.3turn'];
    const spaces =
      'srgb srgb-linear display-p3 display-p3-linear a98-rgb prophoto-rgb rec2020 xyz xyz-d50';
    const openings = ['rgb(', 'lab(', 'oklab(', ...spaces.split(' ').map((it) => `color(${it} `)];
    const colors = [
      ...openings.flatMap((start) => mixes(any, any, any).map((it) => `${start}${it})`)),
      ...mixes(hues, upToFull, upToFull).map((it) => `hsl(${it})`),
      ...mixes(hues, any, any).map((it) => `hwb(${it})`),
      ...mixes(any, any, hues).flatMap((it) => [`lch(${it})`, `oklch(${it})`]),
    ];
    const wrong = await page.evaluate((colors) => {
      const { context, imageOf, parseScene, rect } = window.kit;
      const ctx = context(2, 1);
      return colors.filter((css) => {
        for (const [x, color] of [
          css,
          (parseScene([rect(0, 0, 1, 1, css)])[0] as any).color,
        ].entries()) {
          ctx.fillStyle = color;
          ctx.fillRect(x, 0, 1, 1);
        }
        const { data } = imageOf(ctx);
        return [0, 1, 2].some((i) => Math.abs(data[i] - data[i + 4]) > 1);
      });
    }, colors);
    expect(wrong).toEqual([]);
  });

  test.each(
    'gren; add; 123; #12; #12345; rgb(1px 2 3); rgb(1 2); rgb(1 2 3 4); red blue; color(nope 1 1 1); constructor'.split(
      '; ',
    ),
  )('%s is no colour', async (css) => {
    expect(await compare(css)).toEqual({ ours: null, theirs: null });
  });
});

test.each(['svg', 'canvas'])(
  "%s text ignores the page's direction and text styles",
  async (how) => {
    const styled =
      'font:italic small-caps bold 9px serif;letter-spacing:4px;word-spacing:9px;text-transform:uppercase';
    const shot = async (attributes: string) => {
      await page.evaluate(
        ([how, attributes]) => {
          const { canvas, rect, svg, text } = window.kit;
          const scene = [rect(0, 0, 300, 40, 'black'), text(6, 24, '7 apples!', 'white', 20)];
          const content =
            how === 'svg' ? svg().render(scene) : '<canvas width="300" height="40"></canvas>';
          document.body.innerHTML = `<div style="display:flex;width:300px"><div ${attributes}>${content}</div></div>`;
          if (how === 'canvas')
            canvas(document.querySelector('canvas')!.getContext('2d')!).render(scene);
        },
        [how, attributes],
      );
      return decodePng(await page.locator(how).screenshot());
    };
    const [plain, other] = [await shot(''), await shot(`dir="rtl" style="${styled}"`)];
    expect(inkEdges(plain, 0, 40)[0]).toBeLessThan(10);
    expect(Buffer.compare(plain.data, other.data)).toBe(0);
  },
);
