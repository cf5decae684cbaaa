// From the bytes of a font file to a Typeface, or to a plain account of what is wrong with them.
import { SceneprintError } from '../check/error';
import { checked, fail, limit, show } from '../check/expect';
import { MAX_FILE_BYTES } from '../check/limits';
import { clamp } from '../geometry/plane';
import { undrawableColor } from './color/paints';
import type { Face, FontEngine } from './engine';
import { Typeface } from './typeface';

/** Which face of a font file to load. */
export interface FontOptions {
  /** The weight of a variable font, such as 700 for bold. The default is 400, or the nearest. */
  readonly weight?: number | undefined;
  /** The full or PostScript name of a face in a collection. The default is the first face. */
  readonly name?: string | undefined;
}

const SIGNATURES = ['\0\x01\0\0', 'OTTO', 'true', 'ttcf', 'wOFF', 'wOF2'];
const REQUIRED = ['cmap', 'head', 'hhea', 'hmtx', 'maxp'];
const OUTLINES = ['glyf', 'CFF ', 'CFF2'];
/** A font that has one of these is drawn wrongly without it. */
const RELIED_ON = ['CFF ', 'CFF2', 'GDEF', 'GPOS', 'GSUB', 'fvar', 'gvar', 'HVAR'];

/** What is wrong with a file. It is told of the name that the caller knows the file by. */
class Refusal extends Error {}

function refuse(reason: string): never {
  throw new Refusal(reason);
}

function checkSignature(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  const signature = start.slice(0, 4);
  if (!SIGNATURES.includes(signature)) {
    const what = bytes.length === 0 ? ': it is empty' : /^\W*</.test(start) ? ': it is HTML' : '';
    refuse(`is not a TTF, OTF, WOFF or WOFF2 font${what}`);
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 48 || (signature.startsWith('wOF') && header.getUint32(8) > bytes.length))
    refuse('is cut short');
  if (start.startsWith('wOF2ttcf'))
    refuse('is a collection packed as WOFF2, which cannot be read: use its TTC file');
}

const nameOf = ({ font }: Face): string | null => {
  const name: unknown = font.fullName;
  return typeof name === 'string' ? name : font.postscriptName;
};

function faceNamed(faces: readonly Face[], name: string): Face {
  const matches = (it: unknown): boolean => String(it).toLowerCase() === name.toLowerCase();
  const face = faces.find((it) => matches(nameOf(it)) || matches(it.font.postscriptName));
  const names = faces.slice(0, 20).map((it) => show(nameOf(it)));
  return (
    face ?? wrongOption('name', `the file has no face ${show(name)}, only ${names.join(', ')}`)
  );
}

const wrongOption = (option: string, reason: string): never =>
  checked('INVALID_OPTION', () => fail(option, reason));

function checkSize(face: Face, fileBytes: number): void {
  const tables = [...face.tables.values()];
  const unpacked = tables.reduce((sum, { length }) => sum + length, 0);
  if (face.font.type === 'TTF' && tables.some(({ offset, length }) => offset + length > fileBytes))
    refuse('is cut short');
  checked('LIMIT_EXCEEDED', () => limit(unpacked, 'font', MAX_FILE_BYTES, 'bytes, unpacked,'));
}

function checkTables(face: Face): void {
  const { tables } = face;
  if (!OUTLINES.some((tag) => tables.has(tag)))
    refuse(undrawableColor(face) ?? 'has no outlines, as a bitmap font');
  const missing = REQUIRED.find((tag) => !tables.get(tag)?.length);
  if (missing) refuse(`has no ${missing} table`);
  const damaged = [...REQUIRED, ...RELIED_ON].find(
    (it) => tables.get(it)?.length && !face.canDecode(it),
  );
  if (damaged) refuse(`is damaged: its ${damaged.trim()} table cannot be read`);
  const { unitsPerEm, hhea } = face.font;
  if (unitsPerEm < 16 || unitsPerEm > 16_384) refuse('is damaged: its em has no sensible size');
  const widths = face.tableBytes('hmtx') as DataView;
  const isZero = new Uint8Array(widths.buffer, widths.byteOffset, widths.byteLength).every(
    (it) => !it,
  );
  if (hhea.numberOfMetrics === 0 || isZero) refuse('is damaged: its glyphs have no widths');
  // This throws if the font has no map from characters to glyphs.
  face.font.hasGlyphForCodePoint(32);
}

function atWeight(face: Face, weight: number | undefined): Face {
  const axis = face.axes.wght;
  if (!axis) {
    const own = face.font['OS/2']?.usWeightClass ?? 400;
    if (weight === undefined || weight === own) return face;
    return wrongOption('weight', `this font is not variable, and has only the weight ${own}`);
  }
  if (weight !== undefined && (weight < axis.min || weight > axis.max))
    wrongOption('weight', `this font has weights from ${axis.min} to ${axis.max}, not ${weight}`);
  return (weight ?? 400) === axis.default
    ? face
    : face.at({ wght: clamp(weight ?? 400, axis.min, axis.max) });
}

/** Glyph 0 is only the sign for a missing one. */
function checkInk(typeface: Typeface, face: Face): void {
  for (let id = 1; id < face.font.numGlyphs; id++) {
    if (typeface.layersOf(id).length > 0) return;
  }
  refuse(undrawableColor(face) ?? 'is damaged: all its glyphs are blank');
}

function typefaceOf(engine: FontEngine, chosen: Face, weight?: number): Typeface {
  checkTables(chosen);
  const face = atWeight(chosen, weight);
  const typeface = new Typeface(engine, face, nameOf(face) ?? 'unnamed');
  checkInk(typeface, face);
  return typeface;
}

/** Gives the faces of a file to `open`. `source` is what a message calls the file. */
function opening<T>(
  engine: FontEngine,
  bytes: Uint8Array,
  source: string,
  open: (faces: readonly Face[]) => T,
): T {
  checked('LIMIT_EXCEEDED', () => limit(bytes.length, 'font', MAX_FILE_BYTES, 'bytes'));
  try {
    checkSignature(bytes);
    const faces = engine.facesOf(bytes);
    for (const face of faces) checkSize(face, bytes.length);
    return open(faces);
  } catch (cause) {
    if (cause instanceof SceneprintError) throw cause;
    if (cause instanceof Refusal)
      throw new SceneprintError('INVALID_FONT', `${source} ${cause.message}`);
    throw new SceneprintError('INVALID_FONT', `${source} is damaged or cut short`, { cause });
  }
}

/** Loads one face of a file. It keeps the bytes. */
export const openTypeface = (
  engine: FontEngine,
  bytes: Uint8Array,
  source: string,
  { weight, name }: FontOptions = {},
): Typeface =>
  opening(engine, bytes, source, (faces) =>
    typefaceOf(engine, name === undefined ? faces[0] : faceNamed(faces, name), weight),
  );

/** Where a face's outlines are. The faces of a Chinese collection, for one, share theirs. */
const outlinesAt = ({ tables }: Face): string =>
  OUTLINES.map((tag) => tables.get(tag)?.offset).join();

/**
 * Loads the first face of a file and, from a collection, each later one that has outlines of its
 * own. A later face that cannot be drawn is passed over, so that the others still serve.
 */
export const openTypefaces = (engine: FontEngine, bytes: Uint8Array, source: string): Typeface[] =>
  opening(engine, bytes, source, ([first, ...later]) => {
    const found = new Map([[outlinesAt(first), typefaceOf(engine, first)]]);
    for (const face of later) {
      try {
        if (!found.has(outlinesAt(face))) found.set(outlinesAt(face), typefaceOf(engine, face));
      } catch {
        // Its characters come from another font, or are boxes.
      }
    }
    return [...found.values()];
  });
