// From the bytes of a font file to a Typeface, or to a plain account of what is wrong with them.
import { SceneprintError } from '../check/error';
import { checked, fail, limit, show } from '../check/expect';
import { MAX_FILE_BYTES } from '../check/limits';
import { undrawableColor } from './color';
import type { FontEngine, Shaper } from './engine';
import { Reader, type Tables } from './engine/reader';
import { faceOf, fullNameIn, nameIn, POSTSCRIPT_NAME, tableAt } from './face';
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
/** A font that has one of these is drawn wrongly without it. Each starts with the version 1. */
const RELIED_ON = ['GDEF', 'GPOS', 'GSUB', 'fvar', 'gvar', 'HVAR'];

/** What is wrong with a file. Its message follows the name that the caller knows the file by. */
class Refusal extends Error {}

function refuse(reason: string): never {
  throw new Refusal(reason);
}

const wrongOption = (option: string, reason: string): never =>
  checked('INVALID_OPTION', () => fail(`loadFont ${option}`, reason));

const checkSize = (bytes: number, unit: string): void =>
  checked('LIMIT_EXCEEDED', () => limit(bytes, 'font', MAX_FILE_BYTES, unit));

function checkSignature(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  const signature = start.slice(0, 4);
  if (!SIGNATURES.includes(signature)) {
    const what = bytes.length === 0 ? ': it is empty' : /^\W*</.test(start) ? ': it is HTML' : '';
    refuse(`is not a TTF, OTF, WOFF or WOFF2 font${what}`);
  }
  if (
    bytes.length < 48 ||
    (signature.startsWith('wOF') && new Reader(bytes, 8).u32() > bytes.length)
  )
    refuse('is cut short');
  if (start.startsWith('wOF2ttcf'))
    refuse('is a collection packed as WOFF2, which cannot be read: use its TTC file');
}

function faceNamed(faces: readonly Tables[], name: string): Tables {
  const matches = (it?: string): boolean => it?.toLowerCase() === name.toLowerCase();
  const face = faces.find((it) => matches(fullNameIn(it)) || matches(nameIn(it, POSTSCRIPT_NAME)));
  if (face) return face;
  const names = faces.slice(0, 20).map((it) => show(fullNameIn(it)));
  return wrongOption('name', `the file has no face ${show(name)}, only ${names.join(', ')}`);
}

function checkTables(tables: Tables): void {
  if (!OUTLINES.some((tag) => tables.has(tag)))
    refuse(undrawableColor(tables) ?? 'has no outlines, as a bitmap font');
  const missing = REQUIRED.find((tag) => !tables.get(tag)?.length);
  if (missing) refuse(`has no ${missing} table`);
  const em = tableAt(tables, 'head', 18).u16();
  if (em < 16 || em > 16_384) refuse('is damaged: its em has no sensible size');
  if (tableAt(tables, 'hhea', 34).u16() === 0 || !tables.get('hmtx')?.some((byte) => byte > 0))
    refuse('is damaged: its glyphs have no widths');
}

/** HarfBuzz silently ignores a table that is damaged. */
function checkReadable(tables: Tables, shaper: Shaper): void {
  if (shaper.countCharacters() === 0) refuse('is damaged: it maps no Unicode character to a glyph');
  const isDamaged = (tag: string): boolean => {
    if (tableAt(tables, tag, 0).u16() !== 1) return true;
    const scripts = (tag === 'GSUB' || tag === 'GPOS') && tableAt(tables, tag, 4).u16();
    return !!scripts && tableAt(tables, tag, scripts).u16() !== shaper.countScripts(tag);
  };
  const damaged = RELIED_ON.find((tag) => tables.get(tag)?.length && isDamaged(tag));
  if (damaged) refuse(`is damaged: its ${damaged} table cannot be read`);
}

function atWeight(typeface: Typeface, weight: number | undefined): Typeface {
  const { axes, weight: own } = typeface.face;
  if (weight === undefined) return typeface.atWeight(400);
  if (!axes.wght && weight !== own)
    wrongOption('weight', `this font is not variable, and has only the weight ${own}`);
  const { min = own, max = own } = axes.wght ?? {};
  if (weight < min || weight > max)
    wrongOption('weight', `this font has weights from ${min} to ${max}, not ${weight}`);
  return typeface.atWeight(weight);
}

function startShaper(engine: FontEngine, tables: Tables): Shaper {
  try {
    return engine.shaperOf(tables);
  } catch (cause) {
    const reason = `a font needs WebAssembly, which cannot start here (${String(cause)})`;
    throw new SceneprintError('UNSUPPORTED_FORMAT', reason, { cause });
  }
}

function typefaceOf(engine: FontEngine, tables: Tables, weight?: number): Typeface {
  checkTables(tables);
  const shaper = startShaper(engine, tables);
  checkReadable(tables, shaper);
  const typeface = atWeight(new Typeface(engine, faceOf(tables, shaper)), weight);
  // Glyph 0 is only the sign for a missing one.
  for (let id = 1, count = tableAt(tables, 'maxp', 4).u16(); id < count; id++) {
    if (typeface.layersOf(id).length > 0) return typeface;
  }
  return refuse(undrawableColor(tables) ?? 'is damaged: all its glyphs are blank');
}

/** Gives the faces of a file to `open`. `source` is what a message calls the file. */
function opening<T>(
  engine: FontEngine,
  bytes: Uint8Array,
  source: string,
  open: (faces: readonly Tables[]) => T,
): T {
  checkSize(bytes.length, 'bytes');
  try {
    checkSignature(bytes);
    return open(engine.facesOf(bytes, (unpacked) => checkSize(unpacked, 'bytes, unpacked,')));
  } catch (cause) {
    if (cause instanceof SceneprintError) throw cause;
    if (cause instanceof Refusal)
      throw new SceneprintError('INVALID_FONT', `${source} ${cause.message}`);
    throw new SceneprintError('INVALID_FONT', `${source} is damaged or cut short`, { cause });
  }
}

/** Loads one face of a file. The bytes are not needed afterwards. */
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
const outlinesAt = (tables: Tables): string =>
  OUTLINES.map((tag) => tables.get(tag)?.byteOffset).join();

/**
 * Loads the first face of a file and, from a collection, each later one that has outlines of its
 * own. A later face that cannot be drawn is ignored, so that the others still serve.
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
