import { useEffect, useImperativeHandle, useLayoutEffect, useRef, type Ref } from 'react';

/** `useLayoutEffect`, except on a server, where React 18 would warn about it. No effect runs there anyway. */
export const useBeforePaint: typeof useEffect = (effect, dependencies) =>
  (typeof document === 'undefined' ? useEffect : useLayoutEffect)(effect, dependencies);

/** Makes a ref for a component's canvas, and passes the element on to the caller's own ref, `outer`. */
export function useCanvas(outer: Ref<HTMLCanvasElement> | undefined): {
  readonly current: HTMLCanvasElement;
} {
  // React sets it before any effect runs.
  const inner = useRef<HTMLCanvasElement>(null as never);
  useImperativeHandle(outer, () => inner.current, []);
  return inner;
}
