import type { Fields } from '../../check/expect';
import type { Rows } from './cells';
import { readLayout } from './layout';

/** The options of {@link createMaze}. */
export interface MazeOptions {
  /**
   * A maze of your own, as rows or as one text: `#` is a wall, `.` a dot, `o` a power dot, a space
   * is empty, `P` is where the player starts and `M` where a monster does.
   */
  readonly rows?: string | readonly string[] | undefined;
}

/** The options as a game and its replays keep them: none for the built-in maze. */
export const mazeOptions = ({ rows }: Fields): { rows: Rows } | undefined =>
  rows === undefined ? undefined : { rows: readLayout(rows, 'rows') };
