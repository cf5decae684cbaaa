import { ColorSet } from './color-set';
import { flattened } from './runs';

/** The colours in one frame's table, beside transparent. */
export const MOST_COLORS = 255;

/**
 * Tells, frame after frame, whether a picture has too many colours for one table. It remembers where
 * it found them last time, and they are usually still there.
 */
export class ColorCounter {
  private readonly seen = new ColorSet();
  private places: number[] = [];

  constructor(private readonly pixels: Int32Array) {}

  hasTooMany(): boolean {
    const { seen, pixels } = this;
    seen.clear();
    seen.add(0);
    const isNew = (at: number): boolean => seen.size === seen.add(flattened(pixels[at]));
    const places = (this.places = this.places.filter(isNew));
    for (let at = 0; at < pixels.length && places.length <= MOST_COLORS; at++) {
      if ((at === 0 || pixels[at] !== pixels[at - 1]) && isNew(at)) places.push(at);
    }
    return places.length > MOST_COLORS;
  }
}
