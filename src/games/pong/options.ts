import { boolean, type Fields } from '../../check/expect';

/** The options of {@link createPong}. */
export interface PongOptions {
  /** Whether the computer plays the right paddle. Off by default. */
  readonly computer?: boolean | undefined;
}

/** The options as a game and its replays keep them: none for two players. */
export const pongOptions = ({ computer = false }: Fields): { computer: true } | undefined =>
  boolean(computer, 'computer') ? { computer: true } : undefined;
