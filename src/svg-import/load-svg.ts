// A file is parsed (xml, css), resolved into a tree (style, build), and drawn (draw).
import { bytesOf, checked, integer, mismatch, string } from '../check/expect';
import { optionsOf } from '../check/options';
import { color as cssColor } from '../color/normal';
import { IDENTITY } from '../geometry/matrix';
import type { Image } from '../image/image';
import type { Platform, RasterOptions } from '../raster/workspace';
import { artworkOf, embeddedFile, ownSize, pictureSize, type AskedSize } from './artwork';
import { WorkBudget } from './budget';
import { TreeBuilder, type Embedder } from './build';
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
  /** The id of one element or `<symbol>` of a sheet, which is drawn alone and cropped to its own box. */
  readonly id?: string | undefined;
  /** The value of `currentColor`, as any CSS colour. The default is black. */
  readonly color?: string | undefined;
  /** The fonts for its text, each as in `png`. The first is the substitute for a family that is not among them. */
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

/** `loadSvg`, on any platform. */
export function svgImage(platform: Platform, markup: unknown, options: LoadSvgOptions = {}): Image {
  const asked = checked('INVALID_OPTION', () => checkedArguments(markup, options));
  const fonts = platform.loadFonts(asked.fonts);
  const budget = new WorkBudget();

  /** Parses a file. `size` is what it is drawn at, which its media queries test. */
  function open(file: string | Uint8Array, size: AskedSize, color: string, depth = 0): TreeBuilder {
    const xml = parseXml(file, budget);
    const page = pictureSize(ownSize(xml.root) ?? DEFAULT_SIZE, size);
    const source = new Source(xml, new StyleSheets(xml.elements, budget, page), budget, color);
    const book = new FontBook(fonts, source.sheets.fontFaces, budget);
    return new TreeBuilder(source, book, embedded, depth);
  }
  const embedded: Embedder = (file, depth) => embeddedFile(open(file, {}, BLACK.color, depth));
  return checked('INVALID_FILE', () => {
    const builder = open(asked.file, asked, asked.color);
    const { node, width, height } = artworkOf(builder, asked, asked.id);
    const picture = { x: 0, y: 0, w: width, h: height };
    return new Drawing(platform.rasterizer, budget).image(node, IDENTITY, picture);
  });
}
