// The `fonts` option. It is often given anew for each request, so what has been loaded is kept.
import { BoundedCache } from '../../check/cache';
import { SceneprintError } from '../../check/error';
import { bytesOf, checked, fail, list, mismatch } from '../../check/expect';
import type { FontEngine } from '../../text/engine';
import { typefaceIn } from '../../text/font';
import { openTypefaces } from '../../text/open';
import { shippedTypeface } from '../../text/shipped-fonts';
import type { Fonts } from '../../text/text-nodes';
import type { Typeface } from '../../text/typeface';

export type { Fonts };

/** A font file that can be read when it proves to be new. */
export interface FontFile {
  /** What a message calls it. */
  readonly name: string;
  /** The same only for the same version of the same file. */
  readonly version: string;
  readonly read: () => Uint8Array;
}

/** What a platform supplies. Nothing is called until a font is needed. */
export interface FontSources {
  readonly engine: () => FontEngine;
  /** Finds the file at a path or a file URL, where there are files. */
  readonly fontFile?: (place: string | URL) => FontFile;
}

interface Loaded {
  readonly typefaces: readonly Typeface[];
  readonly bytes: Uint8Array;
}

const MAX_KEPT_BYTES = 256 << 20;
/** A rough guess at what a loaded font holds: its file, what was unpacked of it, and its caches. */
const heldBy = ({ bytes }: Loaded): number => (1 << 20) + 2 * bytes.length;

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

/** A function that checks and loads the `fonts` option. */
export function fontLoader(sources: FontSources): (option: unknown) => Fonts {
  const loaded = new BoundedCache(MAX_KEPT_BYTES, heldBy);
  /** Arrays that were given before. They need no comparing, unless their start has changed. */
  const matched = new WeakMap<object, { start: string; typefaces: readonly Typeface[] }>();
  const shipped = (): Typeface => shippedTypeface(sources.engine());

  function open(bytes: Uint8Array, name: string): Loaded {
    const [engine, copy] = [sources.engine(), new Uint8Array(bytes)];
    try {
      return { typefaces: openTypefaces(engine, copy, name), bytes: copy };
    } catch (error) {
      if (!(error instanceof SceneprintError)) throw error;
      return fail('', error.message, error.code);
    }
  }

  /** A file's length and its first bytes, which hold its checksums, nearly always tell it apart. */
  function fromBytes(bytes: Uint8Array, item: object): readonly Typeface[] {
    const load = (): Loaded => open(bytes, 'the file');
    const start = `${bytes.length} ${bytes.subarray(0, 128).join()}`;
    let font = matched.get(item);
    if (font?.start !== start) {
      const like = loaded.get(start, load);
      font = { start, typefaces: (sameBytes(like.bytes, bytes) ? like : load()).typefaces };
      matched.set(item, font);
    }
    return font.typefaces;
  }

  function fromFile(place: string | URL): readonly Typeface[] {
    if (!sources.fontFile) fail('', 'files cannot be read here: give the bytes, or a Font');
    const { name, version, read } = sources.fontFile(place);
    return loaded.get(version, () => open(read(), name)).typefaces;
  }

  function typefacesOf(item: unknown): readonly Typeface[] {
    if (typeof item === 'string' || item instanceof URL) return fromFile(item);
    const font = typefaceIn(item);
    if (font) return [font];
    const bytes = bytesOf(item) ?? mismatch(item, '', 'a path, a URL, bytes or a Font');
    return fromBytes(bytes, item as object);
  }

  return (option) => {
    if (option === undefined) return { own: [], shipped };
    const own = checked('INVALID_OPTION', () => list(option, 'fonts', typefacesOf)).flat();
    return { own, shipped };
  };
}
