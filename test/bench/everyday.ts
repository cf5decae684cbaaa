// Everyday pictures against the same ones written by hand, from the input to the output. These variables
// each take a list, and choose the rows: PICTURES=go,hand OUTPUTS=png,canvas SIZES=thumbnail,full.
// With SAVE=folder nothing is timed, and each picture is written there beside the peer's.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createCanvas, SvgExportFlag, type SKRSContext2D } from '@napi-rs/canvas';
import { canvas, svg } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { loadRaster } from 'sceneprint/wasm';
import sharp from 'sharp';
import { BY_HAND } from './everyday-peers';
import { EVERYDAY, many, type Picture } from './everyday-scenes';
import { race, type Result, type Runner } from './race';

const require = createRequire(import.meta.url);
const { GIFEncoder, quantize, applyPalette } = require('gifenc');
sharp.concurrency(1);
sharp.cache(false);

const THUMBNAIL_WIDTH = 256;
const PICTURES_A_ROUND = 8;
const FRAMES = 8;

/** One picture at one size. */
function stageFor(picture: Picture, width: number) {
  const scale = width / picture.width;
  const height = Math.round(picture.height * scale);
  const draw = (ctx: SKRSContext2D, input: unknown) => {
    ctx.save();
    ctx.scale(scale, scale);
    BY_HAND.get(picture)!(ctx, input, scale);
    ctx.restore();
  };
  const ctx = createCanvas(width, height).getContext('2d');
  /** The peer's pixels, from one canvas. Clearing it drops the calls that it has recorded. */
  const pixelsOf = (input: unknown) => {
    ctx.clearRect(0, 0, width, height);
    draw(ctx, input);
    return ctx.canvas.data();
  };
  return { view: picture.view, width, height, draw, ctx, pixelsOf };
}

type Stage = ReturnType<typeof stageFor>;

const pngPeers = ({ width, height, pixelsOf }: Stage): Runner<unknown>[] =>
  [1, 6].map((compressionLevel) => ({
    name: `sharp ${compressionLevel}`,
    run: (input) =>
      sharp(pixelsOf(input), { raw: { width, height, channels: 4 } })
        .png({ compressionLevel })
        .toBuffer(),
  }));

function pngRunners(stage: Stage, interpreter: typeof png): Runner<unknown>[] {
  const { render } = interpreter({ width: stage.width });
  return [{ name: 'ours', run: (input) => render(stage.view(input)) }, ...pngPeers(stage)];
}

/** Skia leaves colour emoji out of its SVG, so the row of the minesweeper flatters it. */
function svgRunners({ view, width, height, draw }: Stage): Runner<unknown>[] {
  const { render } = svg({ width });
  const bySkia = (input: unknown) => {
    const surface = createCanvas(width, height, SvgExportFlag.ConvertTextToPaths);
    draw(surface.getContext('2d'), input);
    return surface.getContent();
  };
  return [
    { name: 'ours', run: (input) => Buffer.from(render(view(input))) },
    { name: 'Skia SVG', run: bySkia },
  ];
}

/** Skia draws only when its pixels are read, so both read them. */
function canvasRunners({ view, width, height, pixelsOf }: Stage): Runner<unknown>[] {
  const ctx = createCanvas(width, height).getContext('2d');
  const { render } = canvas(ctx, { width });
  const ours = (input: unknown) => {
    render(view(input));
    return ctx.canvas.data();
  };
  return [
    { name: 'ours', run: ours },
    { name: 'by hand', run: pixelsOf },
  ];
}

/** A job is the inputs of all the frames. */
function gifRunners({ view, width, height, pixelsOf }: Stage): Runner<unknown[]>[] {
  const { render } = gif({ width });
  const byGifenc = (inputs: unknown[]) => {
    const encoder = GIFEncoder();
    let palette: number[][] | undefined;
    for (const input of inputs) {
      const data = new Uint8Array(pixelsOf(input));
      const first = palette ? undefined : (palette = quantize(data, 256));
      encoder.writeFrame(applyPalette(data, palette), width, height, { palette: first });
    }
    encoder.finish();
    return encoder.bytes();
  };
  const bySharp = (inputs: unknown[]) => {
    const frames = Buffer.concat(inputs.map((input) => Buffer.from(pixelsOf(input))));
    const raw = { width, height: height * FRAMES, channels: 4, pageHeight: height } as const;
    return sharp(frames, { raw }).gif({ effort: 1, dither: 0 }).toBuffer();
  };
  return [
    { name: 'ours', run: (inputs) => render(inputs.map(view)) },
    { name: 'gifenc', run: byGifenc },
    { name: 'sharp', run: bySharp },
  ];
}

const wasm = () => loadRaster(readFileSync(require.resolve('@resvg/resvg-wasm/index_bg.wasm')));

const OUTPUTS: Record<string, (stage: Stage) => Runner<any>[] | Promise<Runner<any>[]>> = {
  png: (stage) => pngRunners(stage, png),
  svg: svgRunners,
  canvas: canvasRunners,
  gif: gifRunners,
  wasm: async (stage) => pngRunners(stage, (await wasm()).png),
};

function chosen(variable: string, all: string[]): string[] {
  const names = process.env[variable]?.split(',') ?? all;
  const unknown = names.find((name) => !all.includes(name));
  if (unknown) throw new Error(`${variable} has no "${unknown}". There are: ${all.join(', ')}.`);
  return names;
}

function printRow(title: string, results: readonly Result[]): void {
  const [ours, ...peers] = results;
  const speed = Math.min(...peers.map(({ ms }) => ms)) / ours.ms;
  const size = Math.round((100 * ours.bytes) / Math.min(...peers.map(({ bytes }) => bytes)));
  const times = results.map(({ name, ms }) => `${name} ${ms.toFixed(2)}`).join(', ');
  const ratios = `${speed.toFixed(2).padStart(6)}× ${String(size).padStart(5)}%`;
  console.log(`${title.padEnd(26)}${ratios}  ${times} ms; ${Math.round(ours.bytes)} bytes`);
}

async function save(picture: Picture, stage: Stage, folder: string): Promise<void> {
  const runners = pngRunners(stage, png).slice(0, 2);
  const files = await Promise.all(runners.map(({ run }) => run(picture.input(0))));
  await sharp(files as Buffer[], { join: { across: 2, shim: 8 } }).toFile(
    join(folder, `${picture.name}-${stage.width}.png`),
  );
}

export async function everyday(): Promise<void> {
  const names = EVERYDAY.map(({ name }) => name);
  const pictures = chosen('PICTURES', names).map((name) => EVERYDAY[names.indexOf(name)]);
  const outputs = chosen('OUTPUTS', Object.keys(OUTPUTS));
  console.log('Speed against the fastest peer, and size against the smallest.');
  for (const picture of pictures) {
    for (const size of chosen('SIZES', ['thumbnail', 'full'])) {
      const stage = stageFor(picture, size === 'full' ? picture.width : THUMBNAIL_WIDTH);
      if (process.env.SAVE) {
        await save(picture, stage, process.env.SAVE);
        continue;
      }
      for (const output of outputs) {
        let count = 0;
        const input = () => picture.input(count++);
        const jobs = () =>
          output === 'gif' ? [many(FRAMES, input)] : many(PICTURES_A_ROUND, input);
        const results = await race(await OUTPUTS[output](stage), jobs);
        printRow(`${picture.name} ${stage.width} ${output}`, results);
      }
    }
  }
}
