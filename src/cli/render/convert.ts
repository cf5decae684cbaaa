// From one input file to one output file.
import { basename, extname, join, resolve } from 'node:path';
import type { Viewport } from '../../geometry/plane';
import { timingOf, viewportOfAll } from '../../render/animation/frames';
import { OutgrownError } from '../../render/animation/size';
import { failureIn, failureOf, inFile, refuse } from '../failure';
import { destination, fileSet, outputName } from '../files/destination';
import { inputName, readText, withText } from '../files/read';
import { isWhole } from '../files/write';
import type { Host } from '../host';
import { noteBoxes, notingLines } from './boxes';
import { encoderFor } from './encoder';
import { RASTER } from './formats';
import type { Request } from './request';
import { framesOf, type Content, type Note } from './turns';

export interface Job {
  readonly file: string;
  readonly out: string;
  /** The earlier file that took the name which this one's output would have had. */
  readonly namesake?: string;
}

const stemOf = (file: string): string => basename(file, extname(file));

/** A name as macOS and Windows compare it: without regard to case or to how accents are encoded. */
const folded = (name: string): string => name.normalize().toUpperCase().toLowerCase();

/**
 * Gives each file an output of its own in `folder`: its name with a new extension, and a number if
 * that is taken. A file that is listed twice is done once.
 */
export function jobsFor(listed: readonly string[], folder: string, extension: string): Job[] {
  const files = [...new Map(listed.map((file) => [resolve(file), file])).values()];
  const stems = files.map(stemOf);
  const names = new Set(stems.map(folded));
  const taken = new Map<string, { readonly by: string; number: number }>();
  const path = (stem: string): string => join(folder, `${stem}.${extension}`);
  return files.map((file, i) => {
    const stem = stems[i];
    const earlier = taken.get(folded(stem));
    if (!earlier) {
      taken.set(folded(stem), { by: file, number: 1 });
      return { file, out: path(stem) };
    }
    do earlier.number++;
    while (names.has(folded(`${stem}-${earlier.number}`)));
    return { file, out: path(`${stem}-${earlier.number}`), namesake: earlier.by };
  });
}

export type Convert = (job: Job, note: Note) => Promise<void>;

/** Reads a file, and keeps it open for as long as `use` iterates its turns. */
type Reader = (file: string, note: Note, use: (content: Content) => Promise<void>) => Promise<void>;

/** Loads only the code for the shipped kinds of file, or only that for a user's game. */
async function readerFor(host: Host, request: Request): Promise<Reader> {
  if (request.module === undefined) {
    const { shippedContent } = await import('./shipped-content');
    return async (file, note, use) =>
      use(shippedContent(await readText(host, file), request, note));
  }
  const { loadModule } = await import('../module/load');
  const { moduleContent } = await import('./module-content');
  const game = await loadModule(request.module);
  return (file, note, use) =>
    withText(host, file, (read) => use(moduleContent(read, game, request, note)));
}

/** Chunks are made while the output is written, but a failure to make one is about the input. */
function* chunksFrom(input: string, chunks: Iterable<Uint8Array>): Generator<Uint8Array, void> {
  try {
    yield* chunks;
  } catch (error) {
    throw failureIn(input, error);
  }
}

export async function converter(host: Host, request: Request): Promise<Convert> {
  const encode = await encoderFor(host, request).catch((error: unknown) =>
    refuse(failureOf(error).message.replace(/^fonts\[\d+\]/, '--font')),
  );
  const read = await readerFor(host, request);
  const inputs = fileSet(host, [...request.files, ...(request.font ?? []), request.module]);
  return async ({ file, out }, note) => {
    const [input, output] = [inputName(file), outputName(out)];
    const write = await inFile(output, () => destination(host, out, inputs));
    const noteOnInput: Note = (message) => note(`${input}: ${message}`);
    const lines = new Set<string>();
    async function draw(content: Content, viewport?: Viewport): Promise<void> {
      const turns: Content['turns'] = () => notingLines(content.turns(), lines);
      const made = encode({ ...content, turns }, viewport);
      return inFile(output, () => write(isWhole(made) ? made : chunksFrom(input, made)));
    }
    // Frames are not kept, so an animation that outgrows its first is measured and drawn again.
    const drawWhole = (content: Content): Promise<void> =>
      draw(content).catch((error: unknown) => {
        if (!(failureOf(error).facts.cause instanceof OutgrownError)) throw error;
        const frames = framesOf(content.turns(), request);
        return draw(content, viewportOfAll(frames, timingOf(request)));
      });
    await inFile(input, () => read(file, noteOnInput, drawWhole));
    if (RASTER.includes(request.format)) await noteBoxes(lines, request.font, noteOnInput);
  };
}
