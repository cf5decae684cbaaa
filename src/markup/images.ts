// Writing each image once, however many shapes show it.
import { checked, limit } from '../check/expect';
import { MAX_MARKUP } from '../check/limits';
import type { Image } from '../image/image';
import type { Pixels, Shape } from '../scene/shapes';
import { dataUri, scalingAttributes } from './image';
import { imageMarkup, px, shapeMarkup } from './shape';

/** Two 32-bit hashes of a text, as letters and digits. */
export function digest(text: string): string {
  let [a, b] = [0x811c9dc5, text.length];
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193);
    b = Math.imul(b + text.charCodeAt(i), 0x9e3779b1);
    b ^= b >>> 15;
  }
  return [a, b].map((hash) => (hash >>> 0).toString(36)).join('-');
}

/** One image of a document. */
interface Embedded {
  readonly uri: string;
  /** How many shapes were announced to show it. */
  shapes: number;
  /** It has one once it is among the definitions. */
  id?: string;
}

/** The definition is one unit square, so the shape's box is the whole transform. */
const useMarkup = (shape: Pixels, id: string): string =>
  `<use href="#${id}" transform="matrix(${[shape.w, 0, 0, shape.h, shape.x, shape.y].map(px).join(' ')})"` +
  ` ${scalingAttributes(shape)}/>`;

/**
 * The images of one document. An id comes from the image's content, so where several documents
 * share a page, any two elements with one id are the same picture.
 */
export class SharedImages {
  /** The characters of all the different images so far. */
  length = 0;
  private readonly byUri = new Map<string, Embedded>();
  private readonly ids = new Set<string>();

  /**
   * Returns a function that writes the shapes of one scene, during which no image may change. If it
   * is told `all` the shapes of the document, it writes an image that only one shows in place.
   */
  writer(all: readonly Shape[] = []): (shape: Shape) => string {
    const byData = new Map<Image['data'], Map<number, Embedded>>();
    const embedded = ({ image }: Pixels): Embedded => {
      const byWidth = byData.get(image.data) ?? new Map<number, Embedded>();
      const found = byWidth.get(image.width) ?? this.embed(image);
      byData.set(image.data, byWidth.set(image.width, found));
      return found;
    };
    for (const shape of all) if (shape.tag === 'Pixels') embedded(shape).shapes++;
    return (shape) => {
      if (shape.tag !== 'Pixels') return shapeMarkup(shape);
      const image = embedded(shape);
      if (image.shapes === 1) return imageMarkup(shape, image.uri);
      return useMarkup(shape, (image.id ??= this.idFor(image.uri)));
    };
  }

  /** The `<defs>` for all that has been written, or nothing if none is needed. */
  definitions(): string {
    let markup = '';
    for (const { id, uri } of this.byUri.values()) {
      if (!id) continue;
      markup += `<image id="${id}" width="1" height="1" preserveAspectRatio="none" href="${uri}"/>\n`;
    }
    return markup && `<defs>\n${markup}</defs>\n`;
  }

  private embed(image: Image): Embedded {
    const uri = dataUri(image);
    const known = this.byUri.get(uri);
    if (known) return known;
    this.length += uri.length;
    checked('LIMIT_EXCEEDED', () => limit(this.length, 'scene', MAX_MARKUP, 'characters of SVG'));
    const added = { uri, shapes: 0 };
    this.byUri.set(uri, added);
    return added;
  }

  private idFor(uri: string): string {
    let id = `image-${digest(uri)}`;
    while (this.ids.has(id)) id += '-';
    this.ids.add(id);
    return id;
  }
}
