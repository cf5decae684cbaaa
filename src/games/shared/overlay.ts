import type { Point, Viewport } from '../../geometry/plane';
import { rect, text } from '../../scene/builders/shapes';
import type { Scene } from '../../scene/nodes';
import type { Status } from '../game';

/** A headline and a hint for each status that stops play. */
export type Messages = Readonly<
  Record<Exclude<Status, 'Playing'>, readonly [title: string, hint: string]>
>;

export const MESSAGES: Messages = {
  Paused: ['Paused', 'Press Space to resume'],
  GameOver: ['Game Over', 'Press R to restart'],
  Won: ['You Win!', 'Press R to restart'],
};

/** The two centred lines that say why play has stopped; nothing during play. */
export function overlay(
  status: Status,
  { x, y }: Point,
  color: string,
  messages: Partial<Messages> = {},
): Scene {
  if (status === 'Playing') return [];
  const [title, hint] = messages[status] ?? MESSAGES[status];
  return [text(x, y, title, color, 32, 'center'), text(x, y + 30, hint, color, 16, 'center')];
}

/** The overlay on a dark band across the middle, so that it can be read over a busy board. */
export function banner(
  status: Status,
  { width, height }: Viewport,
  messages?: Partial<Messages>,
): Scene {
  if (status === 'Playing') return [];
  const middle = { x: width / 2, y: height / 2 };
  return [
    rect(0, middle.y - 40, width, 90, '#05060ce0'),
    ...overlay(status, middle, '#ffffff', messages),
  ];
}
