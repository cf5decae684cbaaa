// The codes that choose a colour, for terminals of 16, of 256 and of 16 million colours.
import { channels, type Packed } from '../color/packed';
import { clamp } from '../geometry/plane';
import { hueOf } from './glyphs';

/** The parameters of the SGR code that sets a colour: as the foreground, or else as the background. */
export type ColorCodes = (color: Packed, isBackground: boolean) => string;

export const trueColor: ColorCodes = (color, isBackground) =>
  `${isBackground ? 48 : 38};2;${color & 255};${(color >> 8) & 255};${(color >> 16) & 255}`;

/** The levels of each channel in xterm's cube of 6×6×6 colours, which starts at number 16. */
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

/** The nearest of the cube's colours and of the 24 greys that follow it. */
export const colors256: ColorCodes = (color, isBackground) => {
  const rgb = channels(color).slice(0, 3);
  const steps = rgb.map((it) => (it < 48 ? 0 : Math.max(1, Math.round((it - 55) / 40))));
  const grey = clamp(Math.round(((rgb[0] + rgb[1] + rgb[2]) / 3 - 8) / 10), 0, 23);
  const cubeError = Math.hypot(...rgb.map((it, i) => it - CUBE_LEVELS[steps[i]]));
  const greyError = Math.hypot(...rgb.map((it) => it - (8 + 10 * grey)));
  const index = greyError < cubeError ? 232 + grey : 16 + 36 * steps[0] + 6 * steps[1] + steps[2];
  return `${isBackground ? 48 : 38};5;${index}`;
};

/** The foreground codes of red, yellow, green, cyan, blue and magenta. Their bright forms are 60 more. */
const HUE_CODES = [31, 33, 32, 36, 34, 35];

/**
 * Sixteen colours are chosen by hue. By distance, most dark colours would become black, and what a
 * game draws in them would vanish into its background.
 */
export const colors16: ColorCodes = (color, isBackground) => {
  const hue = hueOf(color);
  const brightness = Math.max(...channels(color).slice(0, 3));
  const grey = brightness < 48 ? 30 : brightness < 160 ? 90 : brightness < 232 ? 37 : 97;
  const code =
    hue === undefined ? grey : HUE_CODES[Math.round(hue / 60) % 6] + (brightness < 200 ? 0 : 60);
  return String(isBackground ? code + 10 : code);
};

/** The codes for a terminal with this many bits of colour: 4, 8 or 24. */
export const colorCodesFor = (depth: number): ColorCodes =>
  depth >= 24 ? trueColor : depth >= 8 ? colors256 : colors16;
