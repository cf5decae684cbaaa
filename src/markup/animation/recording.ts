// Collects the frames of an animation into one SVG document.
import { checked, limit } from '../../check/expect';
import { digest } from '../../image/digest';
import type { DeviceFrame, Motion } from '../../render/animation/frames';
import { isMove, type Move } from '../../scene/animation/transition';
import { circle } from '../../scene/builders/shapes';
import type { DeviceScene } from '../../render/device-scene';
import type { Polygon, Scene, Shape } from '../../scene/nodes';
import { clippedMarkup, documentMarkup, PLAIN_TEXT } from '../document';
import { SharedImages } from '../images';
import { fill, px } from '../shape';
import { movingElements } from './motion';
import { playedMarkup, timedMarkup, type Cue } from './playback';
import { Timeline, type Element } from './timeline';

// Writing each outline once, wherever it moves. A piece or a letter is a long list of points.

/** A Polygon of fewer points is no longer than a reference to it. */
const MIN_SHARED_POINTS = 8;

/** The outlines of one document. An id comes from the points, so documents can share a page. */
class SharedOutlines {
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

/** Characters in an animated SVG. A browser holds all of it at once, and would stall on more. */
const MAX_LENGTH = 32_000_000;

function checkLength(length: number): void {
  if (length <= MAX_LENGTH) return;
  checked('LIMIT_EXCEEDED', () => limit(length, 'animation', MAX_LENGTH, 'characters of SVG'));
}

/** No checked shape has this colour. */
const MARK = '#rrggbb00';

/**
 * The shapes that stay during a motion, in output pixels. One that moves must not be cut or snapped as
 * it lies at any one time, so a small Circle of the colour `MARK` keeps its place in the order.
 */
function withMarks({ way, toDevice }: Motion, { scale }: DeviceScene): DeviceScene {
  const r = 0.25 / scale;
  const mark = circle(r, r, r, MARK);
  return toDevice(way.map((item) => (isMove(item) ? mark : item)));
}

/** The frames of an animated SVG so far. Neighbouring frames that look the same are one picture. */
export class Recording {
  private readonly backdrop = new Timeline();
  private readonly shapes = new Timeline();
  private readonly images = new SharedImages();
  private readonly outlines = new SharedOutlines();
  private readonly cues: Cue[] = [];
  private overflows = false;

  /** A frame in which things move has a picture for that, and another if it looks different at rest. */
  add({ device, start, motion }: DeviceFrame): void {
    const arrival = start + (motion?.duration ?? 0);
    if (motion) {
      this.addPicture(withMarks(motion, device), { start, arrival }, motion.way.filter(isMove));
    }
    this.addPicture(device, { start: arrival }, []);
  }

  /** `moves` take the places of the marks among the shapes. */
  private addPicture(device: DeviceScene, cue: Cue, moves: readonly Move[]): void {
    const { backdrop, shapes, images, outlines, cues } = this;
    const write = images.writer();
    let written = 0;
    const markupOf = (shape: Shape): string => {
      const isShared = shape.tag === 'Polygon' && shape.points.length >= MIN_SHARED_POINTS;
      const markup = isShared ? outlines.use(shape) : write(shape);
      checkLength((written += markup.length) + images.length + outlines.length);
      return markup;
    };
    const moving = movingElements(moves, device, markupOf);
    let moved = 0;
    const elementsOf = (scene: Scene): Element[] =>
      scene
        .map((shape) =>
          shape.tag === 'Circle' && shape.color === MARK
            ? moving[moved++]
            : { markup: markupOf(shape) },
        )
        .filter((element) => element !== undefined);
    const newBackdrop = backdrop.show(elementsOf(device.backdrop), cues.length);
    const newShapes = shapes.show(elementsOf(device.shapes), cues.length);
    if (newBackdrop || newShapes || cues.length === 0) cues.push(cue);
    this.overflows ||= device.overflows || moves.length > 0;
    checkLength(backdrop.length + shapes.length + images.length + outlines.length);
  }

  /** The document, in the size that all the frames share. `plays` is 0 for ever. */
  document({ width, height, content }: DeviceScene, duration: number, plays: number): string {
    const { cues } = this;
    const shapes = timedMarkup(this.shapes.appearances(), cues.length);
    const clips = this.overflows && (content.w < width || content.h < height);
    const body =
      timedMarkup(this.backdrop.appearances(), cues.length) +
      (clips ? clippedMarkup(content, shapes) : shapes);
    const definitions = this.images.definitions() + this.outlines.definitions();
    const markup = `\n${definitions}${playedMarkup(body, { cues, duration, plays })}\n`;
    const document = documentMarkup({ x: 0, y: 0, w: width, h: height }, markup, PLAIN_TEXT);
    checkLength(document.length);
    return document;
  }
}
