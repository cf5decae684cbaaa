// A file is parsed (xml, css), resolved into a tree (style, build), and drawn (draw).
import { bytesOf, checked, integer, mismatch, string } from '../check/expect';
import { optionsOf } from '../check/options';
import { color as cssColor } from '../color/normal';
import { IDENTITY } from '../geometry/matrix';
import type { Image } from '../image/image';
import type { Platform, RasterOptions } from '../raster/workspace';
import { artworkOf, embeddedFile, ownSize, pictureSize, type AskedSize } from './artwork';
import { Budget } from './budget';
import { Builder, type Embedder } from './build';
import { StyleSheets } from './css';
import { Drawing } from './draw';
import { FontBook } from './fonts';
import { Source } from './source';
import { BLACK } from './tree';
import { DEFAULT_SIZE } from './values';
import { parseXml } from './xml';

/** What `loadSvg` draws, and how large. By default it is the whole file, at its own size. */
export interface LoadSvgOptions {
  /** In pixels. Alone, it keeps the aspect ratio; with `height`, the artwork is fitted inside and centred. */
  readonly width?: number | undefined;
  /** In pixels. Alone, it keeps the aspect ratio; with `width`, the artwork is fitted inside and centred. */
  readonly height?: number | undefined;
  /** The id of one element or `<symbol>` of a sheet, which is drawn alone and cut to its own box. */
  readonly id?: string | undefined;
  /** The value of `currentColor`, as any CSS colour. The default is black. */
  readonly color?: string | undefined;
  /** The fonts for its text, each as in `png`. The first stands in for a family that is not among them. */
  readonly fonts?: RasterOptions['fonts'];
}

function checkedArguments(markup: unknown, options: unknown) {
  const names = ['width', 'height', 'id', 'color', 'fonts'];
  const { width, height, id, color = 'black', fonts } = optionsOf(options, names);
  const expected = 'a string, a Uint8Array or an ArrayBuffer';
  return {
    file:
      typeof markup === 'string'
        ? markup
        : (bytesOf(markup) ?? mismatch(markup, 'markup', expected)),
    width: width === undefined ? undefined : integer(width, 'width', 1),
    height: height === undefined ? undefined : integer(height, 'height', 1),
    id: id === undefined ? undefined : string(id, 'id'),
    color: cssColor(color, 'color'),
    fonts,
  };
}

/** Parses a file. `asked` is the size that it is drawn at, which its media queries go by. */
function sourceOf(
  file: string | Uint8Array,
  asked: AskedSize,
  color: string,
  budget: Budget,
): Source {
  const xml = parseXml(file, budget);
  const page = pictureSize(ownSize(xml.root) ?? DEFAULT_SIZE, asked);
  return new Source(xml, new StyleSheets(xml.elements, budget, page), budget, color);
}

/** `loadSvg`, on any platform. */
export function svgImage(platform: Platform, markup: unknown, options: LoadSvgOptions = {}): Image {
  const asked = checked('INVALID_OPTION', () => checkedArguments(markup, options));
  const fonts = platform.loadFonts(asked.fonts);
  const budget = new Budget();
  const builderOf = (source: Source, depth: number): Builder =>
    new Builder(source, new FontBook(fonts, source.sheets.fontFaces, budget), embedded, depth);
  const embedded: Embedder = (file, depth) =>
    embeddedFile(builderOf(sourceOf(file, {}, BLACK.color, budget), depth));
  return checked('INVALID_FILE', () => {
    const source = sourceOf(asked.file, asked, asked.color, budget);
    const { node, width, height } = artworkOf(builderOf(source, 0), asked, asked.id);
    const picture = { x: 0, y: 0, w: width, h: height };
    return new Drawing(platform.rasterizer, budget).image(node, IDENTITY, picture);
  });
}
