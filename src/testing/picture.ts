// Compares a picture with the colours that its sample expects.
import { channels, over, pack, packedAt, unpack, type Packed } from '../color/packed';
import { boxAround } from '../geometry/boxes';
import type { Box, Point, Viewport } from '../geometry/plane';
import type { Image } from '../image/image';
import type { InkProbe, Probe, Sample } from './sample';

/** Of 255. Fainter pixels than this are the fringe of anti-aliasing. */
const FAINTEST = 40;

/** The largest difference in one channel, of 255. A colour counts for less as it fades out. */
function distance(one: Packed, other: Packed): number {
  const [a, b] = [channels(one), channels(other)];
  const colors = [0, 1, 2].map((i) => Math.abs(a[i] * a[3] - b[i] * b[3]) / 255);
  return Math.max(...colors, Math.abs(a[3] - b[3]));
}

export const colorAt = ({ width, data }: Image, { x, y }: Point): Packed =>
  packedAt(data, y * width + x);

/** The box around what differs from the top left pixel of `area`, and the colour that differs most. */
function findInk(image: Image, area: Box): { box: Box; color: Packed } | undefined {
  const paper = colorAt(image, area);
  const inked: Point[] = [];
  let color = paper;
  for (let y = area.y; y < area.y + area.h; y++) {
    for (let x = area.x; x < area.x + area.w; x++) {
      const pixel = colorAt(image, { x, y });
      if (pixel === paper || distance(pixel, paper) < FAINTEST) continue;
      inked.push({ x, y }, { x: x + 1, y: y + 1 });
      if (distance(pixel, paper) > distance(color, paper)) color = pixel;
    }
  }
  return inked.length > 0 ? { box: boxAround(inked), color } : undefined;
}

/** How far a channel may be off, of 255. Blending and premultiplied alpha both round. */
const PIXEL_TOLERANCE = 3;
/** The same for text, whose contrast renderers adjust. */
const INK_TOLERANCE = 24;

/** What an interpreter shows for an empty scene. */
export interface Surface extends Viewport {
  /** What lies under every scene: transparent, or the white of a page. */
  readonly paper: Packed;
}

function pixelFaults(image: Image, probe: Probe, paper: Packed): string[] {
  const { x, y, about, color, lowered = color } = probe;
  const onPaper = (hex: string): Packed => over(paper, pack(hex), pack(hex) >>> 24);
  const found = colorAt(image, probe);
  if ([color, lowered].some((it) => distance(found, onPaper(it)) <= PIXEL_TOLERANCE)) return [];
  return [`${about}: expected ${unpack(onPaper(color))} at (${x}, ${y}), got ${unpack(found)}`];
}

function inkFaults(image: Image, probe: InkProbe): string[] {
  const ink = findInk(image, probe.area);
  if (!ink) return [`${probe.about}: expected ink, got none`];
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
