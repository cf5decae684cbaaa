import { checked, integer, limit, nonNegative } from '../../check/expect';

/** How long the frames of an animation show, and how often it plays. */
export interface TimingOptions {
  /** Milliseconds for each frame that has no delay of its own. 100 by default. */
  readonly delay?: number | undefined;
  /** Extra milliseconds on the last frame. 1000 by default. */
  readonly hold?: number | undefined;
  /** `true`, the default, plays for ever, and so does 0; `false` plays once; a number, that many times. */
  readonly loop?: boolean | number | undefined;
}

/** Checked timing options. */
export interface Timing {
  readonly delay: number;
  readonly hold: number;
  /** 0 is for ever. */
  readonly plays: number;
}

export const timingOf = ({ delay = 100, hold = 1000, loop = true }: TimingOptions): Timing =>
  checked('INVALID_OPTION', () => {
    const plays = typeof loop === 'boolean' ? Number(!loop) : integer(loop, 'loop', 0);
    limit(plays, 'loop', 0xffff, 'plays');
    return { delay: nonNegative(delay, 'delay'), hold: nonNegative(hold, 'hold'), plays };
  });
