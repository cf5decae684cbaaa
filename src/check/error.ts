/** The stable name of a kind of failure. A later release may add kinds. */
export type ErrorCode =
  | 'INVALID_SCENE'
  | 'INVALID_OPTION'
  | 'INVALID_STATE'
  | 'INVALID_ACTION'
  | 'INVALID_FILE'
  | 'INVALID_FONT'
  | 'UNSUPPORTED_FORMAT'
  | 'LIMIT_EXCEEDED'
  | 'RASTERIZER_FAILED'
  | 'WORKER_FAILED'
  | (string & {});

/**
 * What the library throws. The message gives the place and the cause, as in
 * `scene[3].color: "gren" is not a CSS colour`.
 */
export class SceneprintError extends Error {
  /** The kind of failure. Match on this, not on the message. */
  declare readonly code: ErrorCode;

  /** Makes an error of the kind `code`. */
  constructor(code: ErrorCode, message: string, options?: { readonly cause?: unknown }) {
    super(message, options);
    this.name = 'SceneprintError';
    this.code = code;
  }
}

/** Runs `work`, and puts `place` before the message of a SceneprintError from it. */
export function atPlace<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SceneprintError)) throw error;
    // As the options, the error hands on its `cause` if it has one.
    throw new SceneprintError(error.code, `${place}: ${error.message}`, error);
  }
}
