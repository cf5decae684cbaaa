/**
 * The DOM's class of that name, such as `Dom<'Worker'>`. Naming it this way lets a project without
 * the DOM's types import `run`.
 */
export type Dom<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : never;

/** Undoes what the function that returned it did. */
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
