// The formats of `render`, and which one an output gets.
import { extname } from 'node:path';
import { show } from '../../check/expect';
import { misuse } from '../failure';
import { colorDepth, NO_COLOR, type Host } from '../host';

/** The formats that are also the extension of their files. */
const EXTENSIONS = ['png', 'svg', 'txt', 'ansi', 'gif', 'apng'] as const;

export const FORMATS = [...EXTENSIONS, 'animated-svg'] as const;
export type Format = (typeof FORMATS)[number];

export const ANIMATED: readonly Format[] = ['gif', 'apng', 'animated-svg'];
export const RASTER: readonly Format[] = ['png', 'gif', 'apng'];
export const CHARACTERS: readonly Format[] = ['txt', 'ansi'];

export const isAnimated = (format: Format): boolean => ANIMATED.includes(format);

export const extensionOf = (format: Format): string => (format === 'animated-svg' ? 'svg' : format);

export function formatOfFile(out: string, chosen: Format | undefined): Format {
  const named = EXTENSIONS.find((it) => extname(out).toLowerCase() === `.${it}`);
  // An APNG is a PNG, and is often named as one.
  if (chosen && named && extensionOf(chosen) !== named && !(chosen === 'apng' && named === 'png')) {
    misuse(`--format ${chosen} does not agree with the name ${show(out)}`);
  }
  if (!chosen && /\.(jpe?g|webp|avif|mp4|webm|pdf)$/i.test(out)) {
    misuse(`${out}: there is no such format; end the name in .${EXTENSIONS.join(', .')}`);
  }
  return (
    chosen ??
    named ??
    misuse(`${out}: the name does not end in .${EXTENSIONS.join(', .')}; add --format`)
  );
}

export function formatOfStream(host: Host, chosen: Format | undefined): Format {
  if (host.stdout.isTTY && chosen && RASTER.includes(chosen)) {
    misuse(`a terminal cannot show ${chosen}; name a file with -o`);
  }
  return chosen ?? (colorDepth(host) === NO_COLOR ? 'txt' : 'ansi');
}
