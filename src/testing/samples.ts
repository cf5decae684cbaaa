import type { Sample } from './sample';
import { drawingSamples } from './samples/drawings';
import { paintSamples } from './samples/paint';
import { shapeSamples } from './samples/shapes';
import { textSamples } from './samples/text';
import { viewportSamples } from './samples/viewport';

/** New objects on each call, so that nothing done to one set reaches another. */
export const freshSamples = (): Sample[] => [
  ...shapeSamples(),
  ...textSamples(),
  ...paintSamples(),
  ...viewportSamples(),
  ...drawingSamples(),
];

/**
 * Small named scenes that cover each kind of node and each rule of a Scene. `checkInterpreter`
 * works on its own copies.
 *
 * @example
 * ```ts
 * for (const { name, scene, viewport } of samples) save(name, mine.render(scene, viewport));
 * ```
 */
export const samples: readonly Sample[] = /* @__PURE__ */ freshSamples();
