import { atPlace } from '../check/error';
import { checked, limit } from '../check/expect';
import { playbackStyle, timedMarkup, type Schedule } from '../markup/animation/playback';
import { Timeline } from '../markup/animation/timeline';
import { clippedMarkup, documentMarkup, PLAIN_TEXT } from '../markup/document';
import { digest, SharedImages } from '../markup/images';
import { placeFrames, type PlacedFrame } from '../scene/animation/frames';
import { timingOf, type Timing, type TimingOptions } from '../scene/animation/timing';
import type { Layout } from '../scene/layout/layout';
import { sizeOptions, type SizeOptions } from '../scene/layout/size-options';
import type { Shape } from '../scene/shapes';
import type { Animator } from './interpreter';

/** The options of {@link animatedSvg}. */
export interface AnimatedSvgOptions extends SizeOptions, TimingOptions {}

/** Characters in an animated SVG. A browser holds all of it at once, and would stall on more. */
const MAX_LENGTH = 32_000_000;

const checkLength = (length: number): void =>
  checked('LIMIT_EXCEEDED', () => limit(length, 'animation', MAX_LENGTH, 'characters of SVG'));

/** All the frames of an animation, merged. Frames that look the same count as one picture. */
class Recording {
  private readonly backdrop = new Timeline();
  private readonly shapes = new Timeline();
  private readonly images = new SharedImages();
  private readonly starts: number[] = [];
  private overflows = false;

  add({ layout, start }: PlacedFrame): void {
    const { backdrop, shapes, images, starts } = this;
    const write = images.writer();
    let written = 0;
    const element = (shape: Shape): string => {
      const markup = write(shape);
      written += markup.length;
      if (written + images.length > MAX_LENGTH) checkLength(written + images.length);
      return markup;
    };
    const newBackdrop = backdrop.show(layout.backdrop.map(element), starts.length);
    const newShapes = shapes.show(layout.shapes.map(element), starts.length);
    if (newBackdrop || newShapes || starts.length === 0) starts.push(start);
    this.overflows ||= layout.overflows;
    checkLength(backdrop.length + shapes.length + images.length);
  }

  document({ width, height, content }: Layout, duration: number, plays: number): string {
    const { starts } = this;
    const shapes = timedMarkup(this.shapes.appearances(), starts.length);
    const clips = this.overflows && (content.w < width || content.h < height);
    const body =
      timedMarkup(this.backdrop.appearances(), starts.length) +
      (clips ? clippedMarkup(content, shapes) : shapes);
    const markup = `\n${this.images.definitions()}${playing(body, { starts, duration, plays })}\n`;
    return documentMarkup({ x: 0, y: 0, w: width, h: height }, markup, PLAIN_TEXT);
  }
}

/** The class is named after the schedule, so any two documents that share it have the same rules. */
function playing(body: string, schedule: Schedule): string {
  if (schedule.starts.length === 1 || schedule.duration === 0) return body;
  const name = `frames-${digest(JSON.stringify(schedule))}`;
  return `${playbackStyle(name, schedule)}<g class="${name}">${body}</g>`;
}

function documentOf(frames: Iterable<PlacedFrame>, { hold, plays }: Timing): string {
  const recording = new Recording();
  let last: PlacedFrame | undefined;
  for (const frame of frames) {
    atPlace(frame.name, () => recording.add(frame));
    last = frame;
  }
  const { layout, end } = last as PlacedFrame;
  const document = recording.document(layout, end + hold, plays);
  checkLength(document.length);
  return document;
}

/**
 * An animator that writes an SVG document. It has no script, so it plays in an `<img>` and in a
 * README. Those who ask for reduced motion see its last frame.
 *
 * @example
 * ```ts
 * writeFileSync('game.svg', animatedSvg({ width: 400, delay: 80 }).render(states.map(view)));
 * ```
 */
export function animatedSvg(options: AnimatedSvgOptions = {}): Animator<string> {
  const size = sizeOptions(options);
  const timing = timingOf(options);
  return {
    render: (frames, viewport) => documentOf(placeFrames(frames, viewport, size, timing), timing),
  };
}
