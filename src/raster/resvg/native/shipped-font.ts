import { SceneprintError } from '../../../check/error';
import { requireHere } from './require';

const { existsSync, mkdtempSync, rmSync, writeFileSync } = process.getBuiltinModule('node:fs');

/** The font as Brotli in base 64. The build makes this a `require` that only a bundler follows. */
declare const PACKED_FONT: string;

/** resvg reads fonts only from files, and a bundled server may have left the package's behind. */
function unpack(): string {
  const { tmpdir } = process.getBuiltinModule('node:os');
  const { join } = process.getBuiltinModule('node:path');
  const { brotliDecompressSync } = process.getBuiltinModule('node:zlib');
  try {
    const folder = mkdtempSync(join(tmpdir(), 'sceneprint-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    const file = join(folder, 'DejaVuSansMono.ttf');
    writeFileSync(file, brotliDecompressSync(Buffer.from(PACKED_FONT, 'base64')));
    return file;
  } catch (cause) {
    const advice =
      'keep sceneprint out of the bundle, or set TMPDIR to a folder that can be written';
    const message = `the font is not installed, and could not be unpacked: ${advice}`;
    throw new SceneprintError('INVALID_FONT', message, { cause });
  }
}

function installed(): string | undefined {
  try {
    return requireHere().resolve('sceneprint/font.ttf');
  } catch {
    return undefined;
  }
}

let path: string | undefined;

/** The path of DejaVu Sans Mono. It is checked each time, for resvg draws no text without it. */
export function shippedFont(): string {
  path ??= installed();
  if (path === undefined || !existsSync(path)) path = unpack();
  return path;
}
