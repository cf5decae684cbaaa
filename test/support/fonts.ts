// Real font files, from npm.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { loadFont, type Font } from 'sceneprint/text';

const { resolve } = createRequire(import.meta.url);
const fontsource = (family: string, subset: string, weight = 400, format = 'woff2') =>
  resolve(`@fontsource/${family}/files/${family}-${subset}-${weight}-normal.${format}`);

export const FONT_FILES = {
  inter: fontsource('inter', 'latin'),
  interWoff: fontsource('inter', 'latin', 400, 'woff'),
  interBold: fontsource('inter', 'latin', 700),
  interVariable: resolve('@fontsource-variable/inter/files/inter-latin-wght-normal.woff2'),
  interOptical: resolve('@fontsource-variable/inter/files/inter-latin-opsz-normal.woff2'),
  icons: fontsource('material-icons', 'latin'),
  interVietnamese: fontsource('inter', 'vietnamese'),
  interCyrillic: fontsource('inter', 'cyrillic'),
  dejaVu: resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'),
  shipped: resolve('dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf'),
  arabic: fontsource('noto-sans-arabic', 'arabic'),
  hebrew: fontsource('noto-sans-hebrew', 'hebrew'),
  thai: fontsource('noto-sans-thai', 'thai'),
  arabicWoff: fontsource('noto-sans-arabic', 'arabic', 400, 'woff'),
  devanagariWoff: fontsource('noto-sans-devanagari', 'devanagari', 400, 'woff'),
  someEmoji: fontsource('noto-color-emoji', '2', 400, 'woff'),
  devanagari: fontsource('noto-sans-devanagari', 'devanagari'),
  bengali: fontsource('noto-sans-bengali', 'bengali'),
  tamil: fontsource('noto-sans-tamil', 'tamil'),
  chinese: fontsource('noto-sans-sc', 'chinese-simplified', 400, 'woff'),
  korean: fontsource('noto-sans-kr', 'korean', 400, 'woff'),
  twemoji: resolve('twemoji-colr-font/twemoji.woff2'),
  notoEmoji: fontsource('noto-color-emoji', 'emoji', 400, 'woff'),
  svgEmoji: fontsource('noto-color-emoji', '5'),
};

export type FontName = keyof typeof FONT_FILES;

export const fontBytes = (name: FontName) => readFileSync(FONT_FILES[name]);

const loaded: Partial<Record<FontName, Font>> = {};

export const font = (name: FontName) => (loaded[name] ??= loadFont(fontBytes(name)));
