// Writing each image once, however many shapes show it.
import { checked, limit } from '../check/expect';
import { MAX_MARKUP } from '../check/limits';
import type { Content } from '../image/content';
import { Budget } from '../image/cost';
import { digest } from '../image/digest';
import type { Shape } from '../scene/nodes';
import { dataUri, embeddingOf, imageMarkup, useMarkup, type Embedding } from './image';
import { shapeMarkup } from './shape';

/** One image of a document. */
interface Embedded {
  readonly uri: string;
  /** How many shapes were announced to show it. */
  shapes: number;
  /** It has one once it is among the definitions. */
  id?: string;
}

/**
 * The images of one document. An id comes from the image's content, so where several documents
 * share a page, any two elements with one id are the same picture.
 */
export class SharedImages {
  /** The characters of all the different images so far. */
  length = 0;
  private readonly byKey = new Map<string, Embedded>();
  private readonly byUri = new Map<string, Embedded>();
  private readonly ids = new Set<string>();

  /**
   * Returns a function that writes the shapes of a device scene. If it is told `all` the shapes of
   * the document, it writes an image that only one shows in place.
   */
  writer(all: readonly Shape[] = []): (shape: Shape) => string {
    const budget = new Budget();
    const embedded = (it: Embedding): Embedded =>
      this.byKey.get(it.key) ??
      this.embed(it.key, budget.bitmapFor(it.pose.source, it.width, it.height));
    for (const shape of all) if (shape.tag === 'Pixels') embedded(embeddingOf(shape)).shapes++;
    return (shape) => {
      if (shape.tag !== 'Pixels') return shapeMarkup(shape);
      const embedding = embeddingOf(shape);
      const image = embedded(embedding);
      if (image.shapes === 1) return imageMarkup(embedding.pose, image.uri);
      return useMarkup(embedding.pose, (image.id ??= this.idFor(image.uri)));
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

  private embed(key: string, bitmap: Content): Embedded {
    const uri = dataUri(bitmap);
    let image = this.byUri.get(uri);
    if (!image) {
      this.length += uri.length;
      checked('LIMIT_EXCEEDED', () => limit(this.length, 'scene', MAX_MARKUP, 'characters of SVG'));
      this.byUri.set(uri, (image = { uri, shapes: 0 }));
    }
    this.byKey.set(key, image);
    return image;
  }

  private idFor(uri: string): string {
    let id = `image-${digest(uri)}`;
    while (this.ids.has(id)) id += '-';
    this.ids.add(id);
    return id;
  }
}
