// The card's fonts and avatar, loaded once on Node.
import { readFileSync } from 'node:fs';
import { loadSvg } from 'sceneprint/png';
import { fontsOf } from '../fonts';
import type { Fonts } from './view';

export const fonts: Fonts = { regular: fontsOf(400), bold: fontsOf(700) };
export const avatar = loadSvg(readFileSync(new URL('avatar.svg', import.meta.url)));
