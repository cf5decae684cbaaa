// One call of the interpreter under test, with all that can be seen of it.
import { checked, integer, mismatch, object } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import type { Image } from '../image/image';
import type { Interpreter } from '../interpreters/interpreter';
import { viewportOf } from '../scene/viewport';
import type { Sample } from './sample';

/**
 * What a value held at one moment, so that a later change to it can be found and named. It has each
 * leaf by its place, as in `scene[1].color`. Binary data is one leaf, a copy of its bytes.
 */
export type Snapshot = ReadonlyMap<string, unknown>;

/** The parts of plain data. Any other object may hold ids or handles that rightly differ. */
function partsOf(value: object): [key: string, part: unknown][] {
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) {
    return [...(value as Iterable<unknown>)].map((part, i) => [`[${i}]`, part]);
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return [];
  return Object.entries(value).map(([key, part]) => [`.${key}`, part]);
}

export function snapshot(root: unknown, name: string): Snapshot {
  const leaves = new Map<string, unknown>();
  const ancestors = new Set<unknown>();
  const visit = (value: unknown, place: string): void => {
    if (value instanceof ArrayBuffer) return visit(new Uint8Array(value), place);
    if (ArrayBuffer.isView(value)) {
      leaves.set(place, new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice());
    } else if (typeof value === 'function' || typeof value === 'symbol' || ancestors.has(value)) {
      leaves.set(place, typeof value);
    } else if (typeof value === 'object' && value !== null) {
      leaves.set(place, 'object');
      ancestors.add(value);
      for (const [key, part] of partsOf(value)) visit(part, place + key);
      ancestors.delete(value);
    } else leaves.set(place, value);
  };
  visit(root, name);
  return leaves;
}

const same = (a: unknown, b: unknown): boolean =>
  a instanceof Uint8Array && b instanceof Uint8Array
    ? a.length === b.length && a.every((byte, i) => byte === b[i])
    : Object.is(a, b);

/** The first place at which two snapshots differ, if there is one. */
export const firstChange = (before: Snapshot, after: Snapshot): string | undefined =>
  [...before.keys(), ...after.keys()].find(
    (place) => before.has(place) !== after.has(place) || !same(before.get(place), after.get(place)),
  );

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
    const image = copyOf(await toImage(result, { ...viewport }));
    return { tag: 'Drawn', output, viewport, image };
  } catch (error) {
    return { tag: 'Failed', kind: 'picture', message: `toImage gave no image: ${String(error)}` };
  }
}
