import type { Direction } from '../game';

/** What can happen in a maze chase. */
export type MazeAction =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'Turn'; readonly direction: Direction }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };
