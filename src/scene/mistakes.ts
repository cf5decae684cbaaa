// Errors for the values that are most often given in place of a scene, a shape or a point. Each says
// what to write instead.
import { fail, isObject, mismatch, show } from '../check/expect';

/** Whether this is what `typeset` returns. */
const holdsScene = (value: unknown): boolean => isObject(value) && Array.isArray(value.scene);

/** Refuses a value that is no array. */
export function notAScene(value: unknown, place: string): never {
  if (isObject(value) && typeof value.tag === 'string') {
    fail(place, 'expected an array, got one shape: write [shape]');
  }
  if (holdsScene(value)) fail(place, 'expected an array, got an object: pass its .scene');
  return mismatch(value, place, 'an array');
}

function adviceFor(value: unknown): string | undefined {
  if (Array.isArray(value)) return 'spread a list of shapes into the scene with ...';
  if (!value) return 'to leave a shape out, write ...(shown ? [shape] : [])';
  if (holdsScene(value)) return 'write ...typeset(…).scene';
  if (isObject(value) && 'width' in value && 'data' in value) {
    return 'make the image a shape with pixels(x, y, w, h, image)';
  }
  return undefined;
}

/** Refuses a value that has no `tag`, if it is a known mistake. */
export function refuseMistakenShape(value: unknown): void {
  const advice = adviceFor(value);
  if (advice) fail('', `expected a shape, got ${show(value)}; ${advice}`);
}

export const notAPoint = (value: unknown): never => mismatch(value, '', 'a point { x, y }');
