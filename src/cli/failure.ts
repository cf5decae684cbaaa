import { getSystemErrorMap } from 'node:util';
import { SceneprintError } from '../check/error';

export const BAD_INPUT = 1;
export const BAD_USAGE = 2;

/** Something that the user can mend: one line for them, and the exit status. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: number = BAD_INPUT,
  ) {
    super(message);
  }
}

export function refuse(message: string): never {
  throw new Failure(message);
}

export function misuse(message: string): never {
  throw new Failure(message, BAD_USAGE);
}

/** An error of the library or the system as a Failure. Any other is a fault, and is thrown on. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof SceneprintError) return new Failure(error.message);
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException | null)?.errno ?? 0);
  if (!cause) throw error;
  return new Failure(cause[1]);
}

/** Runs `work`, and puts the name of the file that it is about in front of its failure. */
export async function about<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { message, status } = failureOf(error);
    throw new Failure(`${name}: ${message}`, status);
  }
}
