import { dirname } from 'node:path';
import { inspect, types } from 'node:util';
import { refuse } from '../failure';

/** An error as Node prints it, with its cause, but without the command's own part of the stack. */
function userStack(error: Error): string {
  const ownFolder = `${dirname(import.meta.url)}/`;
  const isOurs = (line: string): boolean => /^\s+at .*[^{]$/.test(line) && line.includes(ownFolder);
  return inspect(error)
    .split('\n')
    .filter((line) => !isOurs(line))
    .join('\n');
}

/** Fails with what the user's own code threw: its first line in the message, and its stack below. */
export function refuseThrown(who: string, thrown: unknown): never {
  const isError = thrown instanceof Error || types.isNativeError(thrown);
  if (!isError) refuse(`${who} threw ${inspect(thrown, { breakLength: Infinity, compact: true })}`);
  return refuse(`${who} threw ${String(thrown).split('\n')[0]}`, userStack(thrown));
}
