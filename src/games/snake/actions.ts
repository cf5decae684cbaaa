import type { Direction } from '../game';

/** What can happen in a game of Snake. */
export type Action =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'Turn'; readonly direction: Direction }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };
