// Packs the SVG files of Twemoji into the pages that src/text/emoji.ts reads.
// Run it after an upgrade of @discordapp/twemoji: npx tsx scripts/pack-emoji.ts
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { FillType, Path2D, PathOp, StrokeCap } from '@napi-rs/canvas';
import { Resvg } from '@resvg/resvg-js';
import { SaxesParser } from 'saxes';
import { IDENTITY, multiply, transformPoint, type Matrix } from '../src/geometry/matrix';
import { parsePath } from '../src/geometry/path/parse';
import { isCurve, type Segment } from '../src/geometry/path/subpath';
import type { Point } from '../src/geometry/plane';
import { EMOJI_EM, pageNumberOf, type EmojiPage } from '../src/text/emoji';
import { outlineOf } from '../src/text/outline';

const FOLDER = 'node_modules/@discordapp/twemoji/dist/svg';
/** A file is 36 units square. That becomes an em, of which an eighth lies below the baseline. */
const TO_EM: Matrix = [EMOJI_EM / 36, 0, 0, EMOJI_EM / 36, 0, (-7 / 8) * EMOJI_EM];
/** How far a simpler segment may stray from a curve, in the units of that em. */
const TOLERANCE = 0.5;

/** A curve as a line or a quadratic curve if one is near enough, for those take fewer numbers. */
function pointsOf(segment: Segment, matrix: Matrix): Point[] {
  const [from, to] = [segment.from, segment.to].map((it) => transformPoint(matrix, it));
  if (!isCurve(segment)) return [to];
  const [c1, c2] = [segment.c1, segment.c2].map((it) => transformPoint(matrix, it));
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const offChord = ({ x, y }: Point): number =>
    Math.abs((x - from.x) * dy - (y - from.y) * dx) / Math.hypot(dx, dy);
  if (0.75 * Math.max(offChord(c1), offChord(c2)) < TOLERANCE / 2) return [to];
  const [jerkX, jerkY] = [dx - 3 * (c2.x - c1.x), dy - 3 * (c2.y - c1.y)];
  if ((Math.sqrt(3) / 36) * Math.hypot(jerkX, jerkY) > TOLERANCE) return [c1, c2, to];
  const control = (axis: 'x' | 'y'): number =>
    (3 * (c1[axis] + c2[axis]) - from[axis] - to[axis]) / 4;
  return [{ x: control('x'), y: control('y') }, to];
}

function outlineFrom(data: string, matrix: Matrix): string {
  const contours = parsePath(data).map(({ segments }) =>
    [[transformPoint(matrix, segments[0].from)], ...segments.map((it) => pointsOf(it, matrix))].map(
      (points) => points.flatMap(({ x, y }) => [x, y]),
    ),
  );
  return outlineOf(contours, IDENTITY);
}

const skiaPath = (data: string, [a, b, c, d, e, f]: Matrix): Path2D =>
  new Path2D(data).transform({ a, b, c, d, e, f });

interface Context {
  readonly matrix: Matrix;
  readonly opacity: number;
  readonly clip?: Path2D | undefined;
  /** The id of the clip path that is being defined. */
  readonly defining?: string | undefined;
}

/** The layers of a file. resvg first reduces it to groups and paths, and Skia makes the few odd paths plain. */
function layersOf(file: string): { outline: string; color: string }[] {
  const layers: { outline: string; color: string }[] = [];
  const clips = new Map<string, [string, Matrix]>();
  const contexts: Context[] = [{ matrix: TO_EM, opacity: 1 }];
  const parser = new SaxesParser();
  parser.on('closetag', () => contexts.pop());
  parser.on('opentag', ({ name, attributes: given }) => {
    const parent = contexts[contexts.length - 1];
    const own = (given.transform?.slice('matrix('.length, -1).split(' ').map(Number) ??
      IDENTITY) as Matrix;
    const matrix = multiply(parent.matrix, own);
    const opacity =
      parent.opacity * Number(given.opacity ?? 1) * Number(given['fill-opacity'] ?? 1);
    const used = clips.get(given['clip-path']);
    const clip = used ? skiaPath(used[0], multiply(matrix, used[1])) : parent.clip;
    const defining = name === 'clipPath' ? `url(#${given.id})` : parent.defining;
    contexts.push({ matrix, opacity, clip, defining });
    if (name !== 'path') return;
    if (defining) return void clips.set(defining, [given.d, own]);

    let [data, paint] = [given.d, given.fill];
    if (given.stroke !== 'none') {
      data = new Path2D(data)
        .stroke({ width: Number(given['stroke-width'] ?? 1), cap: StrokeCap.Round })
        .toSVGString();
      paint = given.stroke;
    }
    if (given['fill-rule'] === 'evenodd') {
      const path = new Path2D(data);
      path.setFillType(FillType.EvenOdd);
      data = path.simplify().asWinding().toSVGString();
    }
    const outline = clip
      ? outlineFrom(
          skiaPath(data, matrix).op(clip, PathOp.Intersect).asWinding().toSVGString(),
          IDENTITY,
        )
      : outlineFrom(data, matrix);
    const alpha = opacity < 1 ? Buffer.of(Math.round(255 * opacity)).toString('hex') : '';
    if (outline && paint !== 'none') layers.push({ outline, color: paint + alpha });
  });
  parser
    .write(new Resvg(readFileSync(file), { font: { loadSystemFonts: false } }).toString())
    .close();
  return layers;
}

const pages = new Map<number, EmojiPage>();
for (const name of readdirSync(FOLDER).sort()) {
  const codes = name.split('-').map((it) => parseInt(it, 16));
  const text = String.fromCodePoint(...codes).replaceAll('\ufe0f', '');
  if (/\p{Private_Use}/u.test(text)) continue;
  const page = pages.get(pageNumberOf(text)) ?? { texts: [], layers: [], outlines: [] };
  pages.set(pageNumberOf(text), page);
  page.texts.push(text);
  page.layers.push(
    layersOf(`${FOLDER}/${name}`).map(({ outline, color }) => {
      if (!page.outlines.includes(outline)) page.outlines.push(outline);
      return [page.outlines.indexOf(outline), color];
    }),
  );
}

const packed = [...pages].map(([number, page]) => [
  number,
  gzipSync(JSON.stringify(page), { level: 9 }).toString('base64'),
]);
writeFileSync(
  'src/lazy/packed-emoji.json',
  `${JSON.stringify({ pages: Object.fromEntries(packed) })}\n`,
);
