import { getSystemErrorMap } from 'node:util';
import { SceneprintError } from '../check/error';

export const BAD_INPUT = 1;
export const BAD_USAGE = 2;

interface FailureFacts {
  /** The exit status. */
  readonly status?: number;
  /** Lines to print under the message, such as the stack of an error in the user's own code. */
  readonly detail?: string | undefined;
  /** Whether the message already starts with the file that it is about. */
  readonly namesFile?: boolean;
  /** The library's error, if it was one. */
  readonly cause?: SceneprintError;
}

/** Something that the user can fix. The message is one line. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly facts: FailureFacts = {},
  ) {
    super(message);
  }
}

export function refuse(message: string, detail?: string): never {
  throw new Failure(message, { detail });
}

export function misuse(message: string): never {
  throw new Failure(message, { status: BAD_USAGE });
}

/** An error of the library or the system as a Failure. Any other is a bug, and is thrown again. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof SceneprintError) return new Failure(error.message, { cause: error });
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException | null)?.errno ?? 0);
  if (!cause) throw error;
  return new Failure(cause[1]);
}

/** The failure with a place within a file, such as a line or a turn, in front of its message. */
export function failureAt(place: string, error: unknown): Failure {
  const { message, facts } = failureOf(error);
  return new Failure(`${place}: ${message}`, facts);
}

/** The failure with the name of a file in front of its message, unless it names one already. */
export function failureIn(file: string, error: unknown): Failure {
  const failure = failureOf(error);
  if (failure.facts.namesFile) return failure;
  return new Failure(`${file}: ${failure.message}`, { ...failure.facts, namesFile: true });
}

/** Runs `work`, and puts the name of `file` in front of any failure. */
export async function inFile<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw failureIn(file, error);
  }
}
