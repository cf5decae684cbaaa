import type { Viewport } from '../../geometry/plane';
import { rect } from '../../scene/build/shapes';
import type { Scene } from '../../scene/shapes';
import type { Status } from '../game';
import { overlay, type Messages } from './overlay';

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
