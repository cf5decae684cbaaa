// Writing each outline once, wherever it moves. A piece or a letter is a long list of points.
import type { Polygon } from '../../scene/shapes';
import { digest } from '../images';
import { fill, px } from '../shape';

/** A Polygon of fewer points is no longer than a reference to it. */
export const FEWEST_SHARED_POINTS = 8;

/** The outlines of one document. An id comes from the points, so documents can share a page. */
export class SharedOutlines {
  /** The characters of all the different outlines so far. */
  length = 0;
  /** By the points, which are relative to the first. */
  private readonly ids = new Map<string, string>();

  /** An element that draws the Polygon. */
  use({ points, color }: Polygon): string {
    const [{ x, y }] = points;
    const outline = points.map((point) => `${px(point.x - x)},${px(point.y - y)}`).join(' ');
    let id = this.ids.get(outline);
    if (id === undefined) {
      this.ids.set(outline, (id = `o${digest(outline)}`));
      this.length += outline.length;
    }
    return `<use href="#${id}" x="${px(x)}" y="${px(y)}" ${fill(color)}/>`;
  }

  /** The `<defs>` for all that has been used, or nothing if none is needed. */
  definitions(): string {
    let markup = '';
    for (const [outline, id] of this.ids) markup += `<polygon id="${id}" points="${outline}"/>\n`;
    return markup && `<defs>\n${markup}</defs>\n`;
  }
}
