// From one input file to one output file.
import { failureIn, failureOf, inFile, refuse } from '../failure';
import { destination, outputName } from '../files/destination';
import { fileSet } from '../files/identity';
import { inputName, withText } from '../files/read';
import { isWhole, type Contents } from '../files/write';
import type { Host } from '../host';
import type { Content } from './content';
import { encoderFor } from './encoder';
import type { Job } from './names';
import type { Request } from './request';

/** Gets what the user should know of a choice that was made for them. */
type Note = (message: string) => void;

export type Convert = (job: Job, note: Note) => Promise<void>;

type Reader = (pieces: Iterable<string>, note: Note) => Content;

/** A user's game loads none of the shipped games, and they load nothing for a user's. */
async function readerFor(request: Request): Promise<Reader> {
  if (request.module === undefined) {
    const { shippedContent } = await import('./shipped-content');
    return (pieces, note) => shippedContent([...pieces].join(''), request, note);
  }
  const { describeModule } = await import('../module/describe');
  const { moduleContent } = await import('./module-content');
  const game = await describeModule(request.module);
  return (pieces) => moduleContent(pieces, game);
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
  const read = await readerFor(request);
  const inputs = fileSet(host, [...request.files, ...(request.fonts ?? []), request.module]);
  return async ({ file, out }, note) => {
    const [input, output] = [inputName(file), outputName(out)];
    const write = await inFile(output, () => destination(host, out, inputs));
    await inFile(input, () =>
      withText(host, file, (pieces) => {
        const made: Contents = encode(read(pieces, (message) => note(`${input}: ${message}`)));
        return inFile(output, () => write(isWhole(made) ? made : chunksFrom(input, made)));
      }),
    );
  };
}
