/**
 * A DOM type, looked up by name: `Dom<'Worker'>` is `Worker`. Where the DOM's types are not loaded it
 * is `never` and no error, so that a project for Node alone can import `run`.
 */
export type Dom<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : never;

/** A function that cleans up, such as by removing a listener. */
export type Undo = () => void;

export const undoAll =
  (...steps: readonly Undo[]): Undo =>
  () =>
    steps.forEach((undo) => undo());

export function listen<E extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: E) => void,
  capture = false,
): Undo {
  target.addEventListener(type, listener as EventListener, capture);
  return () => target.removeEventListener(type, listener as EventListener, capture);
}

/** The window that shows an element, which may be that of a frame or a pop-up. */
export const windowOf = (element: Element): typeof window =>
  element.ownerDocument.defaultView ?? window;

/** Whether two values of plain data, such as options or actions, are not the same by value. */
export const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);
