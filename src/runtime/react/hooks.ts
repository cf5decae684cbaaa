import { useEffect, useImperativeHandle, useLayoutEffect, useRef, type Ref } from 'react';

/** An effect that runs before the browser paints. On a server React 18 warns of a layout effect. */
export const useBeforePaint: typeof useEffect = (effect, dependencies) =>
  (typeof document === 'undefined' ? useEffect : useLayoutEffect)(effect, dependencies);

/** A ref for a component's canvas, which the caller's `outer` ref gets too. */
export function useCanvas(outer: Ref<HTMLCanvasElement> | undefined): {
  readonly current: HTMLCanvasElement;
} {
  // React sets it before any effect runs.
  const inner = useRef<HTMLCanvasElement>(null as never);
  useImperativeHandle(outer, () => inner.current, []);
  return inner;
}
