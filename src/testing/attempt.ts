// One call of the interpreter under test, with all that can be seen of it.
import { checked, integer, mismatch, object } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import type { Image } from '../image/image';
import type { Interpreter } from '../interpreters/interpreter';
import { viewportOf } from '../scene/viewport';
import type { Sample } from './sample';
import { firstChange, snapshot, type Snapshot } from './snapshot';

export type ToImage<T> = (output: Awaited<T>, viewport: Viewport) => Image | PromiseLike<Image>;

type ByteImage = Image & { readonly data: Uint8Array };

export type Attempt =
  | {
      readonly tag: 'Failed';
      readonly kind: 'throws' | 'mutates' | 'picture';
      readonly message: string;
    }
  | {
      readonly tag: 'Drawn';
      readonly output: Snapshot;
      readonly viewport: Viewport;
      readonly image?: ByteImage;
    };

/** A checked copy, since the next call may draw over the same bytes. */
const copyOf = (image: Image): ByteImage =>
  checked('INVALID_OPTION', () => {
    const fields = object(image, 'image');
    const width = integer(fields.width, 'image.width', 0);
    const height = integer(fields.height, 'image.height', 0);
    const data = Uint8Array.from(image.data ?? []);
    const bytes = width * height * 4;
    if (data.length !== bytes) mismatch(data.length, 'image.data', `${bytes} bytes of RGBA`);
    return { width, height, data };
  });

export async function attempt<T>(
  interpreter: Interpreter<T>,
  { scene, viewport: given }: Sample,
  toImage: ToImage<T> | undefined,
): Promise<Attempt> {
  const viewport = { ...(given ?? viewportOf(scene)) };
  const input = (): Snapshot =>
    new Map([...snapshot(scene, 'scene'), ...snapshot(given, 'viewport')]);
  const before = input();
  let result: Awaited<T>;
  try {
    result = await interpreter.render(scene, given);
  } catch (error) {
    return { tag: 'Failed', kind: 'throws', message: `threw on a valid scene: ${String(error)}` };
  }
  const changed = firstChange(before, input());
  if (changed) return { tag: 'Failed', kind: 'mutates', message: `mutated its input: ${changed}` };

  const output = snapshot(result, 'output');
  if (!toImage) return { tag: 'Drawn', output, viewport };
  try {
    return {
      tag: 'Drawn',
      output,
      viewport,
      image: copyOf(await toImage(result, { ...viewport })),
    };
  } catch (error) {
    return { tag: 'Failed', kind: 'picture', message: `toImage gave no image: ${String(error)}` };
  }
}
