import { inspect, types } from 'node:util';
import { refuse } from '../failure';

/** Fails with what the user's own code threw: its first line in the message, and its stack below. */
export function refuseThrown(who: string, thrown: unknown): never {
  const isError = thrown instanceof Error || types.isNativeError(thrown);
  if (!isError) refuse(`${who} threw ${inspect(thrown, { breakLength: Infinity, compact: true })}`);
  return refuse(`${who} threw ${thrown.name}: ${thrown.message.split('\n')[0]}`, inspect(thrown));
}
