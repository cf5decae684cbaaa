// The `fonts` option. resvg passes over a font that it cannot read in silence, so each is checked here.
import { checked, fail, limit, list, string } from '../../../check/expect';
import { MAX_FILE_BYTES } from '../../../check/limits';
import { oneLine } from '../../../scene/text-metrics';
import { NO_FONTS, type Fonts } from '../../fonts/fonts';

const { readFileSync, statSync } = process.getBuiltinModule('node:fs');
const { resolve } = process.getBuiltinModule('node:path');

const SIGNATURES = ['\0\x01\0\0', 'OTTO', 'true'];
const TABLES = ['cmap', 'head', 'hhea', 'hmtx', 'maxp'];
const OUTLINES = ['glyf', 'CFF ', 'CFF2'];

/** Why resvg could not draw with this file, if it could not. */
function faultIn(font: Buffer): string | undefined {
  const tagAt = (at: number): string => font.toString('latin1', at, at + 4);
  if (tagAt(0).startsWith('wOF')) return 'is a WOFF font; convert it to TTF or OTF';
  const start = tagAt(0) === 'ttcf' && font.length >= 16 ? font.readUInt32BE(12) : 0;
  if (!SIGNATURES.includes(tagAt(start)) || font.length < start + 12)
    return 'is not a TTF or OTF font';
  const tags: string[] = [];
  for (let at = start + 12; tags.length < font.readUInt16BE(start + 4); at += 16) {
    const whole =
      at + 16 <= font.length &&
      font.readUInt32BE(at + 8) + font.readUInt32BE(at + 12) <= font.length;
    if (!whole) return 'is cut short';
    tags.push(tagAt(at));
  }
  if (!OUTLINES.some((tag) => tags.includes(tag))) return 'has no outlines, as a bitmap font';
  const missing = TABLES.find((tag) => !tags.includes(tag));
  return missing && `has no ${missing} table`;
}

/** A number for each version of a file, or list of such, that has passed its check. */
const ids = new Map<string, number>();

function idOf(name: string): number {
  const id = ids.get(name) ?? ids.size + 1;
  ids.set(name, id);
  return id;
}

function fontFile(value: unknown): { file: string; version: number } {
  const file = resolve(string(value, ''));
  const refuse = (reason: string): never =>
    fail('', `"${oneLine(value as string)}" ${reason}`, 'INVALID_FONT');
  const reading = <T>(read: () => T): T => {
    try {
      return read();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return refuse(code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`);
    }
  };
  const stats = reading(() => statSync(file));
  if (!stats.isFile()) refuse('is not a file');
  limit(stats.size, '', MAX_FILE_BYTES, 'bytes');
  const version = `${file} ${stats.size} ${stats.mtimeMs}`;
  const fault = ids.has(version) ? undefined : faultIn(reading(() => readFileSync(file)));
  return fault ? refuse(fault) : { file, version: idOf(version) };
}

export function checkFonts(paths: unknown): Fonts {
  if (paths === undefined) return NO_FONTS;
  const fonts = checked('INVALID_OPTION', () => list(paths, 'fonts', fontFile));
  if (fonts.length === 0) return NO_FONTS;
  return {
    files: fonts.map(({ file }) => file),
    id: idOf(fonts.map(({ version }) => version).join()),
  };
}
