// What a scene of Glyphs draws, whichever way its nodes list their outlines.
import { Path2D } from '@napi-rs/canvas';

/** Each glyph of a scene, in scene units. */
export const glyphsIn = (scene: readonly any[]) =>
  scene.flatMap((node) =>
    node.glyphs.map((glyph) => ({
      d: node.outlines[glyph.outline] as string,
      x: node.x + glyph.x * node.scale,
      y: node.y + glyph.y * node.scale,
      scale: node.scale * (glyph.scale ?? 1),
      color: (glyph.color ?? node.color) as string,
    })),
  );

export const colorsIn = (scene: readonly any[]) => glyphsIn(scene).map(({ color }) => color);

/** The edges of the ink of glyphs, as Skia finds them. */
export function inkOf(glyphs: ReturnType<typeof glyphsIn>) {
  const all = new Path2D();
  for (const { d, x, y, scale } of glyphs)
    all.addPath(new Path2D(d).transform({ a: scale, b: 0, c: 0, d: scale, e: x, f: y }));
  const [x1, y1, x2, y2] = all.computeTightBounds();
  return { x1, y1, x2, y2 };
}
