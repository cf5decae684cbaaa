// A Pixels shape as SVG: a PNG in a data URI, which the viewer scales, turns and fades.
import { BoundedCache } from '../check/cache';
import { MAX_SIDE } from '../check/limits';
import { gridOf } from '../codecs/grid';
import { encodePng } from '../codecs/png/encoder';
import type { Matrix } from '../geometry/matrix';
import { colorsOf, contentOf, type Content } from '../image/content';
import type { Image } from '../image/image';
import { poseOf, type Pose } from '../image/recipes';
import type { Pixels } from '../scene/nodes';
import { px } from './shape';

const uris = /* @__PURE__ */ new BoundedCache<string>(32 << 20, (uri) => uri.length);

function encode({ width, height, data }: Content): string {
  const cells = colorsOf(data);
  const file = encodePng(gridOf(cells, { x: 0, y: 0, w: width, h: height }));
  let bytes = '';
  for (let at = 0; at < file.length; at += 8192) {
    bytes += Reflect.apply(String.fromCharCode, undefined, file.subarray(at, at + 8192)) as string;
  }
  return `data:image/png;base64,${btoa(bytes)}`;
}

export function dataUri(image: Image): string {
  const content = contentOf(image);
  return uris.get(content.key, () => encode(content));
}

/**
 * Browsers call nearest neighbour `pixelated`, and resvg knows it only as `optimizeSpeed`. The
 * attribute serves a browser whose page forbids styles. In the style, resvg reads the first
 * declaration and overlooks the second for its capitals, while a browser takes the second.
 */
const NEAREST =
  'image-rendering="pixelated" style="image-rendering:optimizeSpeed;Image-Rendering:pixelated"';
const FILTERED = 'image-rendering="auto"';

/** A bitmap of up to this many pixels is embedded whole, for whoever enlarges the document. */
const MAX_WHOLE = 1 << 20;

/** How a shape is shown: by the bitmap that `bitmapFor` makes of the pose's source at `width` by `height`. */
export interface Embedding {
  readonly pose: Pose;
  readonly key: string;
  readonly width: number;
  readonly height: number;
}

/**
 * A source is embedded at the size of its `data`, doubled or halved until it suits a screen of high
 * density. Such steps let a shape that grows in an animation keep its bitmap.
 */
export function embeddingOf(shape: Pixels): Embedding {
  const pose = poseOf(contentOf(shape.image), shape);
  const { source, w, h } = pose;
  const area = source.width * source.height;
  const shown = Math.max(w / source.width, h / source.height);
  const wanted = source.recipe && w * h > MAX_WHOLE ? shown : 2 * shown;
  const least = source.recipe ? 1 : Math.min(1, Math.sqrt(MAX_WHOLE / 4 / area));
  const needed = Math.max(wanted, area > MAX_WHOLE ? least : 1);
  const step = Math.min(
    source.recipe ? MAX_SIDE / Math.max(source.width, source.height) : 1,
    2 ** Math.ceil(Math.log2(needed) - 0.01),
  );
  const [width, height] = [source.width * step, source.height * step];
  return { pose, key: `${source.key} ${step}`, width, height };
}

const transform = (matrix: Matrix): string => `transform="matrix(${matrix.map(px).join(' ')})"`;

/** The attributes that make a viewer fade an image, and scale it as its `sampling` says. */
function looksOf({ source, w, h, opacity }: Pose): string {
  const shrunk = w < source.width - 0.01 || h < source.height - 0.01;
  const scaling = source.sampling === 'smooth' || shrunk ? FILTERED : NEAREST;
  return opacity < 1 ? `opacity="${px(opacity)}" ${scaling}` : scaling;
}

/** An element that holds its own image. */
export function imageMarkup(pose: Pose, uri: string): string {
  const { matrix } = pose;
  const [w, b, c, h, x, y] = matrix.map(px);
  const place =
    b === 0 && c === 0 && w >= 0
      ? `x="${x}" y="${y}" width="${w}" height="${h}"`
      : `width="1" height="1" ${transform(matrix)}`;
  return `<image ${place} preserveAspectRatio="none" ${looksOf(pose)} href="${uri}"/>`;
}

/** An element that shows a definition, which is one unit square. */
export const useMarkup = (pose: Pose, id: string): string =>
  `<use href="#${id}" ${transform(pose.matrix)} ${looksOf(pose)}/>`;
