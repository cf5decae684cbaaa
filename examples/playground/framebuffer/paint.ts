// A small software renderer: hills, lakes and a sun, dithered to four shades.
import type { Image } from 'sceneprint';

export const [WIDTH, HEIGHT] = [160, 144];

export interface Camera {
  readonly x: number;
  readonly z: number;
  readonly altitude: number;
  /** In radians. */
  readonly heading: number;
  /** From -1 to 1. It tilts the horizon. */
  readonly bank: number;
}

/** RGBA, from dark to light. */
const SHADES = [
  [16, 40, 36, 255],
  [47, 104, 80, 255],
  [136, 190, 112, 255],
  [226, 246, 204, 255],
];
/** A 4×4 ordered dither. */
const THRESHOLDS = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
const [HORIZON, FAR, HAZE] = [52, 460, 0.72];

/** The height of the ground. At 0 it is water. */
const ground = (x: number, z: number): number =>
  Math.max(
    0,
    5 +
      20 * Math.sin(x / 47 + Math.sin(z / 71)) * Math.cos(z / 59) +
      10 * Math.sin((x + z) / 23) * Math.sin((x - z) / 31) +
      3 * Math.sin(x / 7 + z / 11) * Math.cos(z / 8),
  );

/** How light a spot of the ground is, from 0 to 1, with the sun to one side. */
const daylight = (x: number, z: number, height: number): number =>
  height === 0
    ? 0.92 + 0.1 * Math.sin(z / 2 + Math.sin(x / 5))
    : 0.3 + height / 160 + (height - ground(x + 2, z)) * 0.2;

function sky(bearing: number, above: number): number {
  const fromSun = Math.hypot(Math.sin((bearing - 0.25) / 2) * 2 * WIDTH, above - 26);
  return fromSun < 10 ? 1 : HAZE - above / 170 + Math.max(0, 0.3 - fromSun / 130);
}

export function paint({ x, z, altitude, heading, bank }: Camera): Image {
  const data = new Uint8ClampedArray(WIDTH * HEIGHT * 4);
  const plot = (column: number, row: number, light: number): void => {
    const shade = Math.floor(light * 3 + (THRESHOLDS[(row % 4) * 4 + (column % 4)] + 0.5) / 16);
    data.set(SHADES[Math.max(0, Math.min(3, shade))], (row * WIDTH + column) * 4);
  };
  for (let column = 0; column < WIDTH; column++) {
    const aside = column / WIDTH - 0.5;
    const [bearing, horizon] = [heading + aside, HORIZON - bank * aside * 44];
    // Each column is filled from the bottom, and from near to far.
    let row = HEIGHT - 1;
    for (let distance = 8; distance < FAR; distance *= 1.02) {
      const spot = [x + Math.sin(bearing) * distance, z + Math.cos(bearing) * distance] as const;
      const height = ground(...spot);
      const top = Math.max(0, horizon + ((altitude - height) / distance) * 110);
      if (top > row) continue;
      const haze = (distance / FAR) ** 2;
      const light = daylight(...spot, height) * (1 - haze) + (HAZE - 0.15) * haze;
      for (; row >= top; row--) plot(column, row, light);
    }
    for (; row >= 0; row--) plot(column, row, sky(bearing, horizon - row));
  }
  return { width: WIDTH, height: HEIGHT, data };
}
