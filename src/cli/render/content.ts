// What an input file holds, once it is read: the turns to draw.
import type { GameDescription } from '../../games/description';
import { misuse } from '../failure';
import type { Flag, Request } from './request';
import type { Turn } from './turns';

export interface Content {
  /** At least one, in order. Each call starts again from the first. */
  readonly turns: () => Iterable<Turn>;
  readonly textScale: TextScale;
}

/** Gets what the user should know of a choice that was made for them. */
export type Note = (message: string) => void;

/** How fine a picture made of characters must be, to lose nothing that matters. */
export interface TextScale {
  /** Scene units across one character of `ansi`. */
  readonly unitsPerColumn: number;
  /** Whether all of it lies in cells of `CELL` units, so that one character a cell shows it. */
  readonly onGrid: boolean;
}

export const USUAL_SCALE: TextScale = { unitsPerColumn: 10, onGrid: true };

export const textScaleOf = ({ onGrid }: GameDescription): TextScale => ({ ...USUAL_SCALE, onGrid });

export const TURN_FLAGS: readonly Flag[] = ['turn', 'from', 'to'];
export const BATTLESNAKE_FLAGS: readonly Flag[] = ['game', 'y-axis', 'scoreboard', 'coordinates'];

/** Refuses any of `flags` that the user gave, since they mean nothing for this `kind` of file. */
export function forbid(
  { given }: Pick<Request, 'given'>,
  flags: readonly Flag[],
  kind: string,
): void {
  const flag = flags.find((it) => given.includes(it));
  if (flag) misuse(`--${flag} does not apply to ${kind}`);
}
