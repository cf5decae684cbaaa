import { checked, mismatch } from '../check/expect';
import { optionsOf } from '../check/options';
import type { Viewport } from '../geometry/plane';
import type { Image } from '../image/image';
import type { Interpreter } from '../interpreters/interpreter';
import { attempt, firstChange, snapshot, type Attempt, type Snapshot } from './attempt';
import { colorAt, pictureFaults, type Surface } from './picture';
import type { Sample } from './sample';
import { freshSamples } from './samples';
import { emptySample } from './samples/viewport';
import { expectInterpreter } from './spy';

/** The options of {@link checkInterpreter}. */
export interface CheckOptions<T> {
  /**
   * Turns an output at scale 1 into pixels, so that the picture is checked too. It is called
   * straight after each `render`, so it may read a context that the interpreter draws on.
   */
  readonly toImage?:
    ((output: Awaited<T>, viewport: Viewport) => Image | PromiseLike<Image>) | undefined;
}

/** Something that an interpreter got wrong. */
export interface Problem {
  /** The `name` of one of the {@link samples}. */
  readonly sample: string;
  /** It threw, mutated its input, varied between calls, or made a wrong picture. Kinds may be added. */
  readonly kind: 'throws' | 'mutates' | 'varies' | 'picture' | (string & {});
  /** What was wrong, and where in the picture. */
  readonly message: string;
}

type Finding = Omit<Problem, 'sample'>;

function surfaceOf(empty: Attempt): Surface | undefined {
  if (empty.tag === 'Failed' || !empty.image) return undefined;
  const { width, height } = empty.image;
  return { width, height, paper: colorAt(empty.image, { x: 0, y: 0 }) };
}

/** The part of a picture that shows the viewport. The rest of a reused surface is not ours. */
function shown({ image, viewport }: Extract<Attempt, { tag: 'Drawn' }>): Snapshot {
  const rows = Array.from({ length: viewport.height }, (_, y) =>
    image?.data.subarray(y * image.width * 4, (y * image.width + viewport.width) * 4),
  );
  return snapshot(rows, 'picture rows');
}

function findings(sample: Sample, first: Attempt, second: Attempt, surface?: Surface): Finding[] {
  if (first.tag === 'Failed') return [first];
  if (second.tag === 'Failed') return [second];
  const change =
    firstChange(first.output, second.output) ?? firstChange(shown(first), shown(second));
  const wrong = first.image ? pictureFaults(first.image, sample, first.viewport, surface) : [];
  const found = wrong.map((message): Finding => ({ kind: 'picture', message }));
  if (change) {
    found.push({ kind: 'varies', message: `varied between calls on one scene: ${change}` });
  }
  return found;
}

/**
 * Renders each of the {@link samples} twice, and lists what went wrong; nothing, for a correct
 * interpreter. It finds one that throws, mutates its input or varies between calls. Given
 * `toImage`, it also finds what is dropped, misplaced, cut short or painted wrongly.
 * `render` may return a promise.
 *
 * @example
 * ```ts
 * assert.deepEqual(await checkInterpreter(mine, { toImage: decode }), []);
 * ```
 */
export async function checkInterpreter<T>(
  interpreter: Interpreter<T>,
  options: CheckOptions<T> = {},
): Promise<readonly Problem[]> {
  expectInterpreter(interpreter);
  checked('INVALID_OPTION', () => {
    const { toImage } = optionsOf(options, ['toImage']);
    if (toImage !== undefined && typeof toImage !== 'function') {
      mismatch(toImage, 'toImage', 'a function');
    }
  });
  const draw = (sample: Sample): Promise<Attempt> => attempt(interpreter, sample, options.toImage);

  const surface = surfaceOf(await draw(emptySample()));
  const first: Attempt[] = [];
  const second: Attempt[] = [];
  for (const sample of freshSamples()) first.push(await draw(sample));
  // The second pass runs backwards. Each sample then follows a different one, which reveals state
  // that leaks from one call to the next.
  for (const sample of freshSamples().reverse()) second.unshift(await draw(sample));

  return freshSamples().flatMap((sample, i) =>
    findings(sample, first[i], second[i], surface).map(({ kind, message }) => ({
      sample: sample.name,
      kind,
      message,
    })),
  );
}
