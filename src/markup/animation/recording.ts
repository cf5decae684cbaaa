import { checked, limit } from '../../check/expect';
import type { Layout } from '../../scene/layout/layout';
import type { Shape } from '../../scene/shapes';
import { clippedMarkup, documentMarkup, PLAIN_TEXT } from '../document';
import { SharedImages } from '../images';
import { FEWEST_SHARED_POINTS, SharedOutlines } from './outlines';
import { playedMarkup, timedMarkup } from './playback';
import { Timeline } from './timeline';

/** Characters in an animated SVG. A browser holds all of it at once, and would stall on more. */
const MAX_LENGTH = 32_000_000;

function checkLength(length: number): void {
  if (length <= MAX_LENGTH) return;
  checked('LIMIT_EXCEEDED', () => limit(length, 'animation', MAX_LENGTH, 'characters of SVG'));
}

/** The frames of an animated SVG so far. Neighbouring frames that look the same are one picture. */
export class Recording {
  private readonly backdrop = new Timeline();
  private readonly shapes = new Timeline();
  private readonly images = new SharedImages();
  private readonly outlines = new SharedOutlines();
  /** When each picture starts, in milliseconds. */
  private readonly starts: number[] = [];
  private overflows = false;

  add(layout: Layout, start: number): void {
    const { backdrop, shapes, images, outlines, starts } = this;
    const write = images.writer();
    let written = 0;
    const element = (shape: Shape): string => {
      const isShared = shape.tag === 'Polygon' && shape.points.length >= FEWEST_SHARED_POINTS;
      const markup = isShared ? outlines.use(shape) : write(shape);
      checkLength((written += markup.length) + images.length + outlines.length);
      return markup;
    };
    const newBackdrop = backdrop.show(layout.backdrop.map(element), starts.length);
    const newShapes = shapes.show(layout.shapes.map(element), starts.length);
    if (newBackdrop || newShapes || starts.length === 0) starts.push(start);
    this.overflows ||= layout.overflows;
    checkLength(backdrop.length + shapes.length + images.length + outlines.length);
  }

  /** The document, in the size that all the frames' layouts share. `plays` is 0 for ever. */
  document({ width, height, content }: Layout, duration: number, plays: number): string {
    const { starts } = this;
    const shapes = timedMarkup(this.shapes.appearances(), starts.length);
    const clips = this.overflows && (content.w < width || content.h < height);
    const body =
      timedMarkup(this.backdrop.appearances(), starts.length) +
      (clips ? clippedMarkup(content, shapes) : shapes);
    const definitions = this.images.definitions() + this.outlines.definitions();
    const markup = `\n${definitions}${playedMarkup(body, { starts, duration, plays })}\n`;
    const document = documentMarkup({ x: 0, y: 0, w: width, h: height }, markup, PLAIN_TEXT);
    checkLength(document.length);
    return document;
  }
}
