// From one input file to one output file.
import { failureIn, failureOf, inFile, refuse } from '../failure';
import { destination, outputName } from '../files/destination';
import { fileSet } from '../files/identity';
import { inputName, readText, withText } from '../files/read';
import { isWhole } from '../files/write';
import type { Host } from '../host';
import type { Content, Note } from './content';
import { encoderFor } from './encoder';
import type { Job } from './names';
import type { Request } from './request';

export type Convert = (job: Job, note: Note) => Promise<void>;

/** Reads a file, and keeps it open for as long as `use` goes through its turns. */
type Reader = (file: string, note: Note, use: (content: Content) => Promise<void>) => Promise<void>;

/** Loads only the code for the shipped kinds of file, or only that for a user's game. */
async function readerFor(host: Host, request: Request): Promise<Reader> {
  if (request.module === undefined) {
    const { shippedContent } = await import('./shipped-content');
    return async (file, note, use) =>
      use(shippedContent(await readText(host, file), request, note));
  }
  const { describeModule } = await import('../module/describe');
  const { moduleContent } = await import('./module-content');
  const game = await describeModule(request.module);
  return (file, _, use) => withText(host, file, (pieces) => use(moduleContent(pieces, game)));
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
  const inputs = fileSet(host, [...request.files, ...(request.fonts ?? []), request.module]);
  return async ({ file, out }, note) => {
    const [input, output] = [inputName(file), outputName(out)];
    const write = await inFile(output, () => destination(host, out, inputs));
    function draw(content: Content): Promise<void> {
      const made = encode(content);
      return inFile(output, () => write(isWhole(made) ? made : chunksFrom(input, made)));
    }
    await inFile(input, () => read(file, (message) => note(`${input}: ${message}`), draw));
  };
}
