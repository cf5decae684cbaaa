import type { Fields } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import type { Scene } from '../scene/nodes';
import type { AnyGame } from './game';
import type { ActionTable } from './shared/checks';

/**
 * What the replay files of a shipped game may hold. It is the part of a game's description that
 * `parseReplay` needs.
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

/**
 * How a file is spelled, so that one typed in another letter case can be read. It has each field
 * that holds one of a few words, with those words, and each field with a capital in its name.
 */
export type Words = Readonly<Record<string, readonly unknown[]>>;

/**
 * All that the command knows of a game: how to read its files, draw it and play it. Each shipped
 * game has one in its folder, and the command makes one from a user's module.
 */
export interface GameDescription<State = unknown> {
  readonly name: string;
  /** Makes the game, given the `options` and the `size` of a replay as the fields of one object. */
  readonly create: (settings: Fields) => AnyGame;
  /** Checks a state from a file, and returns what `view` takes. */
  readonly readState: (value: unknown) => State;
  readonly view: (state: State) => Scene;
  /** The same on a light background, if the game has that. */
  readonly lightView?: (state: State) => Scene;
  /** The milliseconds for which a state of a log is shown, if the game says so. */
  readonly delay?: (state: State) => number;
  /** Whether all that it draws lies in cells of `CELL` units, so that a character can show each. */
  readonly onGrid: boolean;
  /**
   * The most scene units that one pixel of a terminal may stand for, before the player loses sight
   * of something. Without it, the game is fitted to any window.
   */
  readonly terminalPixel?: number;
  /** Its keys in words, the most needed first. */
  readonly keyHints: (game: AnyGame) => readonly string[];
}

/** A shipped game also says how to tell its files from others, and what they may hold. */
export interface ShippedDescription<State = unknown> extends GameDescription<State> {
  readonly format: ReplayFormat;
  /** A list that its states have, and no other file that the command reads. */
  readonly stateField: string;
  readonly stateWords: Words;
}
