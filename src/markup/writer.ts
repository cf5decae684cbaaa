// Placed items as the elements of one SVG document. What is long or repeats is defined once. Its id comes
// from its content, so where several documents share a page, any two elements with one id are the same.
import { checked, limit } from '../check/expect';
import { Budget, MAX_MARKUP } from '../check/limits';
import { channels, opacityOf, pack } from '../color/packed';
import { grown } from '../geometry/boxes';
import type { Matrix } from '../geometry/matrix';
import { outlineOf } from '../geometry/path/outline';
import { pathDataOf } from '../geometry/path/subpath';
import { scaledStyle, type StrokeStyle } from '../geometry/stroke/style';
import { BLUR_REACH } from '../image/blur';
import { digest } from '../image/digest';
import { shrunk } from '../image/resample';
import { matrixOf, orientationOf, type Drawable, type Layer, type Leaf } from '../render/drawable';
import type {
  PlacedGlyphs,
  PlacedGradient,
  PlacedPath,
  PlacedPixels,
  PlacedText,
} from '../render/drawable';
import { lineOf, stopsOf } from '../render/gradient';
import { EM, type Polygon } from '../scene/nodes';
import { FONT_FAMILY } from '../scene/text-metrics';
import { boxAttributes, PLAIN_TEXT, px } from './document';
import { contentUrl, embeddedFraction, scalingOf } from './image';

const ANCHORS = { left: '', center: ' text-anchor="middle"', right: ' text-anchor="end"' };
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

/** Keeps a page's inherited styles out of strokes, as `PLAIN_TEXT` does for the rest. */
const PLAIN_STROKES =
  ' stroke-opacity="1" stroke-linecap="butt" stroke-linejoin="miter" stroke-miterlimit="4"' +
  ' stroke-dasharray="none" stroke-dashoffset="0"';

/** What we read in path data and a browser does not: other spaces, a comma before a command, a bare point. */
const LENIENT = /[\v\f\ufeff]|,\s*([a-z]|$)|\.(?!\d)/i;
/** Path data that is no longer than this is no longer than a reference to it. */
const SHORT_DATA = 32;
/** Elements are joined this many at a time, so that their pieces are collected while that is cheap. */
const BATCH = 256;

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => ENTITIES[character]);

/** A factor or a length that may be scaled, to seven figures. */
const precise = (value: number): number =>
  Number.isInteger(value) ? value : +value.toPrecision(7);

export function transformAttribute([a, b, c, d, x, y]: Matrix): string {
  if (a !== 1 || b !== 0 || c !== 0 || d !== 1) {
    return ` transform="matrix(${[a, b, c, d].map(precise).join(' ')} ${px(x)} ${px(y)})"`;
  }
  return x === 0 && y === 0 ? '' : ` transform="translate(${px(x)} ${px(y)})"`;
}

/** Alpha goes in an attribute of the paint: `opacity` on an element far off the image aborts resvg. */
function paint(name: string, color: string, alpha = `${name}-opacity`): string {
  if (color.length === 7) return `${name}="${color}"`;
  return `${name}="${color.slice(0, 7)}" ${alpha}="${px(opacityOf(color))}"`;
}

function strokeAttributes({ width, cap, join, dash }: StrokeStyle): string {
  return (
    ` stroke-width="${precise(width)}"` +
    (cap === 'butt' ? '' : ` stroke-linecap="${cap}"`) +
    (join === 'miter' ? '' : ` stroke-linejoin="${join}"`) +
    (dash.some(Boolean) ? ` stroke-dasharray="${dash.map(precise).join(' ')}"` : '')
  );
}

const readable = (d: string): string => (LENIENT.test(d) ? pathDataOf(outlineOf(d).subpaths) : d);

const opacityAttribute = (opacity = 1): string => (opacity < 1 ? ` opacity="${px(opacity)}"` : '');

export class MarkupWriter {
  /** The characters of the definitions so far. */
  length = 0;
  /** The ids by what they stand for. */
  private readonly ids = new Map<string, string>();
  private readonly elements = new Map<string, string>();
  /** How many items `countImages` found to show each image. */
  private readonly imageCounts = new Map<string, number>();
  private budget = new Budget();
  private written = 0;
  private hasStrokes = false;

  /** In an animation, Polygons are defined too, for they come again in other places. */
  constructor(private readonly sharesPolygons = false) {}

  /** Starts another picture of an animation, with a budget of its own. */
  nextPicture(): void {
    this.budget = new Budget();
    this.written = 0;
  }

  /** Told all the items of a document beforehand, it writes an image that only one shows in place. */
  countImages(items: readonly Drawable[]): void {
    for (const item of items) {
      if (item.tag === 'Layer') this.countImages(item.children);
      if (item.tag !== 'Pixels') continue;
      const url = this.urlOf(item);
      this.imageCounts.set(url, (this.imageCounts.get(url) ?? 0) + 1);
    }
  }

  /** An element for each item, a line each. */
  lines(items: readonly Drawable[]): string {
    let markup = '';
    for (let from = 0; from < items.length; from += BATCH) {
      const elements = items.slice(from, from + BATCH).map((item) => this.element(item));
      markup += `${elements.join('\n')}\n`;
    }
    return markup;
  }

  element(item: Drawable): string {
    if (item.tag === 'Layer') return this.layer(item, this.lines(item.children));
    const markup = this.leaf(item);
    const length = (this.written += markup.length) + this.length;
    if (length > MAX_MARKUP)
      checked('LIMIT_EXCEEDED', () => limit(length, 'scene', MAX_MARKUP, 'characters of SVG'));
    return markup;
  }

  /** The effects of a layer around the markup of its children. */
  layer(layer: Omit<Layer, 'children'>, body: string): string {
    const { clip, blur, tint, opacity } = layer;
    let attributes = opacityAttribute(opacity);
    if (clip) {
      const rule = clip.tag === 'Path' && clip.rule === 'evenodd' ? 'evenodd' : 'nonzero';
      attributes += ` clip-path="url(#${this.define('clipPath', `clip-rule="${rule}"`, this.leaf(clip))})"`;
    }
    if (blur || tint) attributes += ` filter="url(#${this.filter(layer)})"`;
    return `<g${attributes}>\n${body}</g>`;
  }

  /** The `<defs>` for all that has been written, or nothing if none is needed. */
  definitions(): string {
    return this.elements.size > 0
      ? `<defs>\n${[...this.elements.values()].join('\n')}\n</defs>\n`
      : '';
  }

  /** The attributes that the root needs for all that has been written. */
  rootAttributes(): string {
    return this.hasStrokes ? PLAIN_TEXT + PLAIN_STROKES : PLAIN_TEXT;
  }

  private leaf(item: Leaf): string {
    switch (item.tag) {
      case 'Rect':
        return `<rect ${boxAttributes(item)} ${paint('fill', item.color)}/>`;
      case 'Circle':
        return `<circle cx="${px(item.x)}" cy="${px(item.y)}" r="${px(item.r)}" ${paint('fill', item.color)}/>`;
      case 'Polygon':
        return this.polygon(item);
      case 'Text':
        return this.text(item);
      case 'Path':
        return this.path(item);
      case 'Glyphs':
        return this.glyphs(item);
      case 'Gradient':
        return this.gradient(item);
      case 'Pixels':
        return this.image(item);
    }
  }

  /** The id of a definition. `key` stands for all of it, and saves writing it again. */
  private idFor(key: string, name: string, attributes: () => string, body = ''): string {
    const known = this.ids.get(key);
    if (known) return known;
    let id = `${name[0]}${digest(key)}`;
    while (this.elements.has(id)) id += '-';
    const element = `<${name} id="${id}" ${attributes()}${body ? `>${body}</${name}>` : '/>'}`;
    this.ids.set(key, id);
    this.elements.set(id, element);
    this.length += element.length;
    return id;
  }

  private define(name: string, attributes: string, body = ''): string {
    return this.idFor(attributes + body, name, () => attributes, body);
  }

  private outlineId(d: string): string {
    return this.idFor(d, 'path', () => `d="${readable(d)}"`);
  }

  private ink(color: string, stroke: StrokeStyle | undefined): string {
    if (!stroke) return paint('fill', color);
    this.hasStrokes = true;
    return `fill="none" ${paint('stroke', color)}${strokeAttributes(stroke)}`;
  }

  private polygon({ points, color }: Polygon): string {
    const isShared = this.sharesPolygons && points.length >= 8;
    const { x, y } = isShared ? points[0] : { x: 0, y: 0 };
    const vertices = `points="${points.map((it) => `${px(it.x - x)},${px(it.y - y)}`).join(' ')}"`;
    if (!isShared) return `<polygon ${vertices} ${paint('fill', color)}/>`;
    return `<use href="#${this.define('polygon', vertices)}" x="${px(x)}" y="${px(y)}" ${paint('fill', color)}/>`;
  }

  /** resvg keeps spaces only for `xml:space`, and browsers are moving to `white-space`. */
  private text(item: PlacedText): string {
    const { x, y, text, color, size, align, stroke } = item;
    return (
      `<text x="${px(x)}" y="${px(y)}" font-family="${FONT_FAMILY}" font-size="${px(size)}"${ANCHORS[align]}` +
      ` ${this.ink(color, stroke && scaledStyle(stroke, size / EM))}${transformAttribute(orientationOf(item))}` +
      ` text-rendering="geometricPrecision" xml:space="preserve" style="white-space:pre">${escaped(text)}</text>`
    );
  }

  private path(item: PlacedPath): string {
    const { d, color, stroke, rule } = item;
    const start =
      d.length > SHORT_DATA ? `use href="#${this.outlineId(d)}"` : `path d="${readable(d)}"`;
    const filling = rule === 'evenodd' ? ' fill-rule="evenodd"' : '';
    return `<${start}${transformAttribute(matrixOf(item))} ${this.ink(color, stroke)}${filling}/>`;
  }

  private glyphs(run: PlacedGlyphs): string {
    const { stroke } = run;
    const ids = run.outlines.map((d) => this.outlineId(d));
    let uses = '';
    for (const { outline, x, y, scale = 1, color = run.color } of run.glyphs) {
      if (scale === 0) continue;
      let own =
        scale === 1
          ? ` x="${px(x)}"${y ? ` y="${px(y)}"` : ''}`
          : transformAttribute([scale, 0, 0, scale, x, y]);
      if (stroke && scale !== 1) own += strokeAttributes(scaledStyle(stroke, 1 / scale));
      if (color !== run.color) {
        const name = stroke ? 'stroke' : 'fill';
        // An opaque glyph must not inherit the alpha of a translucent run.
        own += ` ${paint(name, color.length < run.color.length ? `${color}ff` : color)}`;
      }
      uses += `<use href="#${ids[outline]}"${own}/>`;
    }
    const label = stroke ? 'aria-hidden="true"' : `role="img" aria-label="${escaped(run.text)}"`;
    return `<g ${label}${transformAttribute(matrixOf(run))} ${this.ink(run.color, stroke)}>${uses}</g>`;
  }

  private gradient(item: PlacedGradient): string {
    const stops = stopsOf(item)
      .map(
        ([offset, color]) =>
          `<stop offset="${px(offset)}" ${paint('stop-color', color, 'stop-opacity')}/>`,
      )
      .join('');
    const [x1, y1, x2, y2] = lineOf(item).map(px);
    const id = item.radial
      ? this.define('radialGradient', 'r=".5"', stops)
      : this.define('linearGradient', `x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}"`, stops);
    return `<rect ${boxAttributes(item)}${transformAttribute(orientationOf(item))} fill="url(#${id})"/>`;
  }

  private urlOf(item: PlacedPixels): string {
    const { image } = item;
    const fraction = embeddedFraction(item);
    this.budget.spendOnce(`${image.id} ${fraction}`, image.data.length);
    return contentUrl(shrunk(image, image.width * fraction, image.height * fraction));
  }

  private image(item: PlacedPixels): string {
    const url = this.urlOf(item);
    const looks = `${opacityAttribute(item.opacity)} ${scalingOf(item)}`;
    if (this.imageCounts.get(url) === 1) {
      const place = boxAttributes(item) + transformAttribute(orientationOf(item));
      return `<image ${place} preserveAspectRatio="none"${looks} href="${url}"/>`;
    }
    const id = this.idFor(
      url,
      'image',
      () => `width="1" height="1" preserveAspectRatio="none" href="${url}"`,
    );
    return `<use href="#${id}"${transformAttribute(matrixOf(item))}${looks}/>`;
  }

  private filter({ bounds, blur, tint }: Omit<Layer, 'children'>): string {
    const { x = 0, y = 0 } = blur?.sigma ?? {};
    const color = blur?.color ?? tint;
    let steps = x > 0 || y > 0 ? `<feGaussianBlur stdDeviation="${px(x)} ${px(y)}"/>` : '';
    if (color) {
      const [r, g, b] = channels(pack(color)).map((level) => px(level / 255));
      const rows = tint
        ? `${r} 0 0 0 0 0 ${g} 0 0 0 0 0 ${b} 0 0`
        : `0 0 0 0 ${r} 0 0 0 0 ${g} 0 0 0 0 ${b}`;
      steps += `<feColorMatrix values="${rows} 0 0 0 1 0"/>`;
    }
    // The region cuts the filter's input too, so it holds all that may be blurred into the bounds.
    const region = boxAttributes(grown(bounds, BLUR_REACH * x + 1, BLUR_REACH * y + 1));
    return this.define(
      'filter',
      `filterUnits="userSpaceOnUse" ${region} color-interpolation-filters="sRGB"`,
      steps,
    );
  }
}
