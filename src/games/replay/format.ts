import type { Fields } from '../../check/expect';
import type { Viewport } from '../../geometry/plane';
import type { ActionTable } from '../shared/actions';

/**
 * What the replay files of a shipped game may hold. It is the part of a game's description that
 * `parseReplay` needs, and has a file of its own so that the root entry loads none of the rules.
 */
export interface ReplayFormat {
  readonly name: string;
  readonly actions: ActionTable;
  /** For a game whose board can be set: turns a file's `size` into the one that the game keeps. */
  readonly size?: (size: Viewport | undefined) => Viewport | undefined;
  /** The game's one option. `read` checks a file's `options`, and gives those that the game keeps. */
  readonly option?: {
    readonly name: string;
    readonly read: (options: Fields) => Fields | undefined;
  };
}
