import type { Viewport } from '../../geometry/plane';
import { listen, windowOf, type Undo } from './dom';

function devicePixels(entry: ResizeObserverEntry, ratio: number): Viewport {
  const { width, height } = entry.contentRect;
  const exact = entry.devicePixelContentBoxSize?.[0];
  // The browser's own count knows how the box was snapped to the screen. Safari has none, and under
  // an emulated ratio it is that of the real screen.
  const agrees = (count: number, length: number): boolean => Math.abs(count - length * ratio) <= 1;
  return exact && agrees(exact.inlineSize, width) && agrees(exact.blockSize, height)
    ? { width: exact.inlineSize, height: exact.blockSize }
    : { width: Math.round(width * ratio), height: Math.round(height * ratio) };
}

/** Reports an element's size in device pixels before the next paint, and whenever it may have changed. */
export function watchPixelSize(element: Element, report: (size: Viewport) => void): Undo {
  const view = windowOf(element);
  const observer = new view.ResizeObserver(([entry]) =>
    report(devicePixels(entry, view.devicePixelRatio)),
  );
  let unlisten: Undo | undefined;
  const stop = (): void => {
    unlisten?.();
    observer.disconnect();
  };
  const watch = (): void => {
    stop();
    observer.observe(element);
    unlisten = listen(
      view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`),
      'change',
      watch,
    );
  };
  watch();
  return stop;
}
