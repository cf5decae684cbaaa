import { createElement, useMemo, useRef, type ReactElement } from 'react';
import { parseScene } from '../../scene/parse';
import type { Scene } from '../../scene/shapes';
import { viewportFor } from '../../scene/viewport';
import { naturalSize, display, type Display, type DisplayOptions } from '../browser/display';
import type { CanvasAttributes } from './attributes';
import { useBeforePaint, useCanvas } from './hooks';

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
  const scene = useMemo(() => parseScene(input), [input]);
  const { width, height } = viewportFor(scene, viewport);
  const canvas = useCanvas(ref);
  const picture = useRef<Display | undefined>(undefined);

  useBeforePaint(() => (picture.current = display(canvas.current)).close, []);
  useBeforePaint(
    () => picture.current?.show(scene, { viewport: { width, height }, background, crisp }),
    [scene, width, height, background, crisp],
  );

  // The size is in the markup too, so that a page from a server does not shift as it hydrates.
  const sized = { ...style, ...naturalSize({ width, height }) };
  return createElement('canvas', { ...attributes, style: sized, ref: canvas });
}
