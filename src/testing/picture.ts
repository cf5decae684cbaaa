// Compares a picture with the colours that its sample expects.
import { over, pack, unpack, type Packed } from '../color/packed';
import type { Viewport } from '../geometry/plane';
import type { Image } from '../image/image';
import { colorAt, distance, findInk } from './ink';
import type { InkProbe, Probe, Sample } from './sample';

/** How far a channel may be off, of 255. Blending and premultiplied alpha both round. */
const PIXEL_TOLERANCE = 3;
/** The same for text, whose contrast renderers adjust. */
const INK_TOLERANCE = 24;

/** What an interpreter shows for an empty scene. */
export interface Surface extends Viewport {
  /** What lies under every scene: transparent, or the white of a page. */
  readonly paper: Packed;
}

function pixelFaults(image: Image, { about, color, ...at }: Probe, paper: Packed): string[] {
  const expected = over(paper, pack(color), pack(color) >>> 24);
  const found = colorAt(image, at);
  if (distance(found, expected) <= PIXEL_TOLERANCE) return [];
  return [`${about}: expected ${unpack(expected)} at (${at.x}, ${at.y}), got ${unpack(found)}`];
}

function inkFaults(image: Image, probe: InkProbe): string[] {
  const ink = findInk(image, probe.area);
  if (!ink) return [`${probe.about}: expected text, got none`];
  const { x, y, w, h } = ink.box;
  const edges = { left: x, right: x + w, top: y, bottom: y + h };
  const faults = (['left', 'right', 'top', 'bottom'] as const).flatMap((side) => {
    const [least, most] = probe[side];
    if (edges[side] >= least && edges[side] <= most) return [];
    return `the ${side} of its ink from ${least} to ${most}, got ${edges[side]}`;
  });
  if (probe.color && distance(ink.color, pack(probe.color)) > INK_TOLERANCE) {
    faults.push(`ink of ${probe.color}, got ${unpack(ink.color)}`);
  }
  return faults.length > 0 ? [`${probe.about}: expected ${faults.join('; ')}`] : [];
}

/** A picture is as large as its viewport, unless all are drawn on one larger surface. */
function fits({ width, height }: Image, viewport: Viewport, surface?: Surface): boolean {
  if (width === viewport.width && height === viewport.height) return true;
  const fixed = width === surface?.width && height === surface.height;
  return fixed && width >= viewport.width && height >= viewport.height;
}

export function pictureFaults(
  image: Image,
  { probes, ink = [] }: Sample,
  viewport: Viewport,
  surface?: Surface,
): string[] {
  if (!fits(image, viewport, surface)) {
    const size = ({ width, height }: Viewport): string => `${width}×${height}`;
    return [`expected a picture of ${size(viewport)}, the viewport at scale 1, got ${size(image)}`];
  }
  return [
    ...probes.flatMap((probe) => pixelFaults(image, probe, surface?.paper ?? 0)),
    ...ink.flatMap((probe) => inkFaults(image, probe)),
  ];
}
