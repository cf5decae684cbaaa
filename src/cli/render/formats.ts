// The formats of `render`, and which one an output gets.
import { extname } from 'node:path';
import { show } from '../../check/expect';
import { misuse } from '../failure';
import { colorDepth, NO_COLOR, type Host } from '../host';

/** Each format, and the extensions that its files may have. The first is the usual one. */
const EXTENSIONS = {
  png: ['png'],
  jpeg: ['jpg', 'jpeg'],
  webp: ['webp'],
  svg: ['svg'],
  txt: ['txt'],
  ansi: ['ansi'],
  gif: ['gif'],
  apng: ['apng', 'png'],
  'animated-webp': ['webp'],
  'animated-svg': ['svg'],
};

export type Format = keyof typeof EXTENSIONS;
export const FORMATS = Object.keys(EXTENSIONS) as Format[];

export const ANIMATED: readonly Format[] = ['gif', 'apng', 'animated-webp', 'animated-svg'];
export const RASTER: readonly Format[] = ['png', 'jpeg', 'webp', 'gif', 'apng', 'animated-webp'];
export const CHARACTERS: readonly Format[] = ['txt', 'ansi'];

export const extensionOf = (format: Format): string => EXTENSIONS[format][0];

export function formatOfFile(out: string, chosen: Format | undefined): Format {
  const extension = extname(out).toLowerCase().slice(1);
  const fitting = FORMATS.filter((it) => EXTENSIONS[it].includes(extension));
  if (chosen && fitting.length > 0 && !fitting.includes(chosen)) {
    misuse(`--format ${chosen} does not agree with the name ${show(out)}`);
  }
  const known = `.${[...new Set(FORMATS.map(extensionOf))].join(', .')}`;
  if (!chosen && /^(avif|mp4|webm|pdf)$/.test(extension)) {
    misuse(`${out}: there is no such format; end the name in ${known}`);
  }
  return chosen ?? fitting[0] ?? misuse(`${out}: the name does not end in ${known}; add --format`);
}

export function formatOfStream(host: Host, chosen: Format | undefined): Format {
  if (host.stdout.isTTY && chosen && RASTER.includes(chosen)) {
    misuse(`a terminal cannot show ${chosen}; name a file with -o`);
  }
  return chosen ?? (colorDepth(host) === NO_COLOR ? 'txt' : 'ansi');
}
