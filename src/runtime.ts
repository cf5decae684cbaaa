/**
 * The game loop, its input, and the hosts that put it on a page or in a worker.
 *
 * @packageDocumentation
 */

export type { Clock } from './runtime/clock';
export { keyboard, type Keyboard } from './runtime/keyboard';
export type { Run } from './runtime/loop';
export { run, type RunOptions } from './runtime/run';

export { bindInput } from './runtime/browser/stage';
export { mount, type Mounted, type MountOptions } from './runtime/browser/mount';

export { mountWorker, type MountedWorker, type MountWorkerOptions } from './runtime/worker/mount';
export { serveGame } from './runtime/worker/serve';
