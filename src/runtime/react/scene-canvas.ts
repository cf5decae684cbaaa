import {
  createElement,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  type CanvasHTMLAttributes,
  type ReactElement,
  type Ref,
} from 'react';
import { snapshotOf } from '../../scene/snapshot';
import type { Scene } from '../../scene/nodes';
import { viewportFor } from '../../scene/viewport';
import { display, naturalSize, type Display, type DisplayOptions } from '../browser/display';

/** What the components pass on to their `<canvas>`. Its size comes from the scene and from CSS. */
export interface CanvasAttributes extends Omit<
  CanvasHTMLAttributes<HTMLCanvasElement>,
  'width' | 'height' | 'onError'
> {
  /** Gets the element, from React 19 on. */
  readonly ref?: Ref<HTMLCanvasElement> | undefined;
}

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

/** The props of {@link SceneCanvas}. */
export interface SceneCanvasProps extends DisplayOptions, CanvasAttributes {
  /** Drawn again whenever it is another array. */
  readonly scene: Scene;
}

/**
 * A canvas that shows a scene, sharp at any size and device pixel ratio. It takes the scene's size
 * in CSS pixels unless your CSS sizes it.
 *
 * @example
 * ```tsx
 * <SceneCanvas scene={view(state)} style={{ width: '100%' }} />
 * ```
 */
export function SceneCanvas(props: SceneCanvasProps): ReactElement {
  const { scene: input, viewport, background, crisp, ref, style, ...attributes } = props;
  const scene = useMemo(() => snapshotOf(input), [input]);
  const { width, height } = viewportFor(scene, viewport);
  const canvas = useCanvas(ref);
  const picture = useRef<Display | undefined>(undefined);

  useBeforePaint(() => {
    picture.current = display(canvas.current);
    return picture.current.close;
  }, []);
  useBeforePaint(
    () => picture.current?.show(scene, { viewport: { width, height }, background, crisp }),
    [scene, width, height, background, crisp],
  );

  // The size is in the markup too, so that a page from a server does not shift as it hydrates.
  const sized = { ...style, ...naturalSize({ width, height }) };
  return createElement('canvas', { ...attributes, style: sized, ref: canvas });
}
