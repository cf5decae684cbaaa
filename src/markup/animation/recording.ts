// Collects the frames of an animation into one SVG document.
import { checked, limit } from '../../check/expect';
import type { DeviceFrame, Motion } from '../../render/animation/frames';
import type { DeviceScene } from '../../render/device-scene';
import type { Drawable } from '../../render/drawable';
import { isMove, type Move } from '../../scene/animation/moves';
import { circle } from '../../scene/builders/shapes';
import { clippedMarkup, documentMarkup } from '../document';
import { MarkupWriter } from '../writer';
import { movingElements } from './motion';
import { playedMarkup, timedMarkup, type Cue } from './playback';
import { Timeline, type Element } from './timeline';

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
  private readonly writer = new MarkupWriter(true);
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
    const { backdrop, shapes, writer, cues } = this;
    writer.nextPicture();
    const moving = movingElements(moves, device, writer);
    let [moved, written] = [0, 0];
    const elementsOf = (items: readonly Drawable[]): Element[] =>
      items.flatMap((item) => {
        const isMark = item.tag === 'Circle' && item.color === MARK;
        const element = isMark ? moving[moved++] : { markup: writer.element(item) };
        written += element?.markup.length ?? 0;
        checkLength(written + writer.length);
        return element ?? [];
      });
    const newBackdrop = backdrop.show(elementsOf(device.backdrop), cues.length);
    const newShapes = shapes.show(elementsOf(device.items), cues.length);
    if (newBackdrop || newShapes || cues.length === 0) cues.push(cue);
    this.overflows ||= device.overflows || moves.length > 0;
    checkLength(backdrop.length + shapes.length + writer.length);
  }

  /** The document, in the size that all the frames share. `plays` is 0 for ever. */
  document({ width, height, content }: DeviceScene, duration: number, plays: number): string {
    const { cues } = this;
    const shapes = timedMarkup(this.shapes.appearances(), cues.length);
    const clips = this.overflows && (content.w < width || content.h < height);
    const body =
      timedMarkup(this.backdrop.appearances(), cues.length) +
      (clips ? clippedMarkup(content, shapes) : shapes);
    const definitions = this.writer.definitions();
    const markup = `\n${definitions}${playedMarkup(body, { cues, duration, plays })}\n`;
    const document = documentMarkup(
      { x: 0, y: 0, w: width, h: height },
      markup,
      this.writer.rootAttributes(),
    );
    checkLength(document.length);
    return document;
  }
}
