/**
 * A straight colour in one 32-bit integer, red in the lowest byte and alpha in the highest.
 * An Int32Array of these is, on a little-endian machine, the bytes of an Image.
 */
export type Packed = number;

const digit = (code: number): number => (code & 15) + (code >> 6) * 9;
const byteAt = (hex: string, at: number): number =>
  (digit(hex.charCodeAt(at)) << 4) | digit(hex.charCodeAt(at + 1));

/** Packs a normalised colour. */
export const pack = (hex: string): Packed =>
  byteAt(hex, 1) |
  (byteAt(hex, 3) << 8) |
  (byteAt(hex, 5) << 16) |
  ((hex.length > 7 ? byteAt(hex, 7) : 255) << 24);

/** The pixel numbered `index` of straight RGBA bytes. */
export const packedAt = (data: ArrayLike<number>, index: number): Packed =>
  data[index * 4] |
  (data[index * 4 + 1] << 8) |
  (data[index * 4 + 2] << 16) |
  (data[index * 4 + 3] << 24);

/** Red, green, blue and alpha, each from 0 to 255. */
export const channels = (packed: Packed): [number, number, number, number] => [
  packed & 255,
  (packed >> 8) & 255,
  (packed >> 16) & 255,
  packed >>> 24,
];

const HEX = /* @__PURE__ */ Array.from({ length: 256 }, (_, i) => i.toString(16).padStart(2, '0'));

/** The normalised spelling of a packed colour. */
export function unpack(packed: Packed): string {
  const rgb = '#' + HEX[packed & 255] + HEX[(packed >> 8) & 255] + HEX[(packed >> 16) & 255];
  return packed >>> 24 === 255 ? rgb : rgb + HEX[packed >>> 24];
}

/**
 * Paints over an opaque colour, of which `rest` 255ths stay. The channels of the colour on top are
 * already multiplied by its alpha, with red and blue in one number.
 */
export function overOpaque(below: Packed, redAndBlue: number, green: number, rest: number): Packed {
  const rb = (redAndBlue + Math.imul(below & 0xff00ff, rest) + 0x800080) | 0;
  const g = (green + Math.imul((below >> 8) & 255, rest) + 128) | 0;
  // (n + (n >> 8)) >> 8 divides by 255.
  return (
    (((rb + ((rb >>> 8) & 0xff00ff)) >> 8) & 0xff00ff) | ((g + (g >> 8)) & 0xff00) | 0xff000000
  );
}

/** Paints `top` over `below`. `alpha`, from 0 to 255, replaces the alpha of `top`. */
export function over(below: Packed, top: Packed, alpha: number): Packed {
  if (alpha === 0) return below;
  if (alpha === 255) return top | 0xff000000;
  const belowAlpha = below >>> 24;
  if (belowAlpha === 255) {
    return overOpaque(
      below,
      Math.imul(top & 0xff00ff, alpha),
      ((top >> 8) & 255) * alpha,
      255 - alpha,
    );
  }
  const total = alpha + (belowAlpha * (255 - alpha)) / 255;
  const fraction = alpha / total;
  let result = (total + 0.5) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (below >> shift) & 255;
    result |= (from + (((top >> shift) & 255) - from) * fraction + 0.5) << shift;
  }
  return result;
}

/** The straight colour of a premultiplied one. */
export function unpremultiply(premultiplied: number): Packed {
  const alpha = premultiplied >>> 24;
  let color = alpha << 24;
  for (let shift = 0; alpha > 0 && shift < 24; shift += 8) {
    color |= Math.min(255, (((premultiplied >> shift) & 255) * 255) / alpha + 0.5) << shift;
  }
  return color;
}

/** A colour with its alpha multiplied. What is left transparent keeps no colour. */
export function withOpacity(color: Packed, opacity: number): Packed {
  const alpha = ((color >>> 24) * opacity + 0.5) | 0;
  return alpha === 0 ? 0 : (color & 0xffffff) | (alpha << 24);
}

/** The product of two colours, channel by channel. */
export function multiplied(a: Packed, b: Packed): Packed {
  let product = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    product |= ((((a >> shift) & 255) * ((b >> shift) & 255)) / 255 + 0.5) << shift;
  }
  return product;
}

/** The colour at `t` from 0 to 1 between two. Each counts by its alpha, as in CSS, so `transparent` adds no grey. */
export function mixed(from: Packed, to: Packed, t: number): Packed {
  const alpha = (from >>> 24) * (1 - t) + (to >>> 24) * t;
  const fraction = alpha > 0 ? ((to >>> 24) * t) / alpha : t;
  let color = (alpha + 0.5) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (from >> shift) & 255;
    color |= (start + (((to >> shift) & 255) - start) * fraction + 0.5) << shift;
  }
  return color;
}

/** The alpha of a normalised colour, from 0 to 1. */
export const opacityOf = (hex: string): number => (hex.length > 7 ? byteAt(hex, 7) / 255 : 1);

/** A normalised colour without its alpha. */
export const opaqueOf = (hex: string): string => hex.slice(0, 7);

/** A normalised colour with its alpha multiplied. */
export const fadedColor = (hex: string, opacity: number): string =>
  unpack((pack(hex) & 0xffffff) | (Math.round(255 * opacityOf(hex) * opacity) << 24));
