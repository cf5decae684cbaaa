import type { CanvasHTMLAttributes, Ref } from 'react';

/** What the components pass on to their `<canvas>`. Its size comes from the scene and from CSS. */
export interface CanvasAttributes extends Omit<
  CanvasHTMLAttributes<HTMLCanvasElement>,
  'width' | 'height' | 'onError'
> {
  /** Gets the element, from React 19 on. */
  readonly ref?: Ref<HTMLCanvasElement> | undefined;
}
