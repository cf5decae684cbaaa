// The card's fonts and avatar, loaded once on Node.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { loadSvg } from 'sceneprint/png';
import { loadFont } from 'sceneprint/text';
import type { Fonts } from './view';

const read = (file: string) => readFileSync(createRequire(import.meta.url).resolve(file));

const inter = read('@fontsource-variable/inter/files/inter-latin-wght-normal.woff2');
const emoji = loadFont(read('twemoji-colr-font/twemoji.woff2'));
const chinese = (weight: number) =>
  read(`@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-${weight}-normal.woff`);
const family = (weight: number) => [loadFont(inter, { weight }), emoji, loadFont(chinese(weight))];

export const fonts: Fonts = { regular: family(400), bold: family(700) };
export const avatar = loadSvg(read('./avatar.svg'));
