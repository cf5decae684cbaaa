import type { Viewport } from '../../geometry/plane';
import { listen, undoAll, windowOf, type Undo } from './dom';

/** The element's content box in pixels of the display, before any transform. */
function laidOutSize(entry: ResizeObserverEntry, ratio: number): Viewport {
  const { width, height } = entry.contentRect;
  const exact = entry.devicePixelContentBoxSize?.[0];
  // The browser's own count is best, because it knows how the box was snapped to whole pixels. But
  // Safari gives none, and when developer tools emulate a ratio, the count ignores that ratio.
  const agrees = (count: number, length: number): boolean => Math.abs(count - length * ratio) <= 1;
  return exact && agrees(exact.inlineSize, width) && agrees(exact.blockSize, height)
    ? { width: exact.inlineSize, height: exact.blockSize }
    : { width: Math.round(width * ratio), height: Math.round(height * ratio) };
}

/**
 * How many times transforms enlarge the element. Shrinking counts as 1: it blurs little, and is
 * often the start of an animation whose end is not reported.
 */
function enlargement({ target, borderBoxSize: [box] }: ResizeObserverEntry, zoom: number): number {
  const { width, height } = target.getBoundingClientRect();
  // Long side is compared with long side, so that a rotation by 90° is not taken for a stretch.
  const along = (side: typeof Math.max): number =>
    side(width, height) / (side(box.inlineSize, box.blockSize) * zoom);
  const factor = Math.max(along(Math.max), along(Math.min));
  // The two boxes are rounded differently, so they differ a little even with no transform.
  return Number.isFinite(factor) && factor > 1.005 ? factor : 1;
}

function pixelSize(entry: ResizeObserverEntry): Viewport {
  const zoom = entry.target.currentCSSZoom ?? 1;
  const { width, height } = laidOutSize(entry, windowOf(entry.target).devicePixelRatio * zoom);
  const factor = enlargement(entry, zoom);
  return { width: Math.round(width * factor), height: Math.round(height * factor) };
}

/** An element and all that it is laid out in, through slots and shadow roots. */
function withAncestors(element: Element): Element[] {
  const { assignedSlot, parentElement, parentNode } = element;
  const parent = assignedSlot ?? parentElement ?? (parentNode as ShadowRoot | null)?.host;
  return [element, ...(parent ? withAncestors(parent) : [])];
}

/** The events after which a media query, `:hover`, `:active` or `:focus` may match differently. */
const RESTYLING_EVENTS = [
  'resize',
  'pointerover',
  'pointerout',
  'pointerdown',
  'pointerup',
  'focusin',
  'focusout',
];

/** Reports how many pixels of the display an element covers: before the next paint, and whenever that may have changed. */
export function watchPixelSize(element: Element, report: (size: Viewport) => void): Undo {
  const view = windowOf(element);
  let ancestors: Element[] = [];
  let unlistenToRatio: Undo | undefined;

  // No observer reports a new transform or zoom, so we watch for its causes: a change of an
  // ancestor's attributes, the end of its transition or animation, and the RESTYLING_EVENTS.
  const attributes = new view.MutationObserver(measure);
  const size = new view.ResizeObserver(([entry]) => {
    ancestors = withAncestors(element);
    attributes.disconnect();
    for (const ancestor of ancestors) attributes.observe(ancestor, { attributes: true });
    report(pixelSize(entry));
    // Our own change of the canvas's size is no reason to measure again.
    attributes.takeRecords();
  });

  /** Observing again gets a report after the next layout, without forcing one now. */
  function measure(): void {
    size.disconnect();
    size.observe(element);
  }

  function watchRatio(): void {
    unlistenToRatio?.();
    const query = view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`);
    unlistenToRatio = listen(query, 'change', watchRatio);
    measure();
  }

  function onAnimated(event: Event): void {
    if (ancestors.includes(event.composedPath()[0] as Element)) measure();
  }

  watchRatio();
  return undoAll(
    ...RESTYLING_EVENTS.map((type) => listen(view, type, measure, true)),
    listen(view, 'transitionend', onAnimated, true),
    listen(view, 'animationend', onAnimated, true),
    () => {
      unlistenToRatio?.();
      attributes.disconnect();
      size.disconnect();
    },
  );
}
