// The messages between a page and its worker. Each game has a MessageChannel of its own, so the
// worker's other messages are not disturbed.
import { SceneprintError } from '../../check/error';
import type { Beep, Bindings } from '../../games/game';
import type { Scene } from '../../scene/nodes';
import type { KeyChange } from '../held-keys';

/** Posted to the worker itself, with a port on which `serveGame` answers that it is listening. */
export interface Hello {
  readonly sceneprint: 'Hello';
}

/** Posted to the worker itself, with the worker's end of the channel. */
export interface Start {
  readonly sceneprint: 'Start';
  readonly seed: number | undefined;
}

export type Question = 'state' | 'replay';

export type ToWorker =
  | { readonly tag: 'Frame'; readonly now: number }
  | { readonly tag: 'Dispatch'; readonly action: unknown; readonly cause: KeyChange | undefined }
  | { readonly tag: 'Ask'; readonly question: Question }
  | { readonly tag: 'Stop' };

export type ToPage<Action> =
  | { readonly tag: 'Keys'; readonly keys: Bindings<Action> | undefined }
  | { readonly tag: 'Scene'; readonly scene: Scene }
  | { readonly tag: 'Beep'; readonly beep: Beep }
  /** The worker has nothing left to do, and can take a Frame. */
  | { readonly tag: 'Ready' }
  | { readonly tag: 'Answer'; readonly value: unknown }
  | { readonly tag: 'NoAnswer'; readonly failure: Failure }
  | { readonly tag: 'Failed'; readonly failure: Failure };

/** An error as plain data. Posting the error itself would lose its `name` and `code`, and some thrown values cannot be posted at all. */
export interface Failure {
  readonly name: string;
  readonly message: string;
  readonly stack?: string | undefined;
  readonly code?: string | undefined;
}

export function toFailure(error: unknown): Failure {
  if (!(error instanceof Error)) return { name: 'Error', message: String(error) };
  const { name, message, stack } = error;
  return { name, message, stack, code: error instanceof SceneprintError ? error.code : undefined };
}

export const fromFailure = ({ name, message, stack, code }: Failure): Error =>
  Object.assign(
    code === undefined ? new Error(message) : new SceneprintError(code, message),
    { name },
    stack && { stack },
  );
