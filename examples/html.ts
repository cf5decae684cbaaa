import { defineInterpreter } from 'sceneprint';

const escape = (text: string): string => text.replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);

const place = (x: number, y: number, style: string, content = ''): string =>
  `<div style="position:absolute;left:${x}px;top:${y}px;${style}">${content}</div>`;

const SHIFT = { left: '0', center: '-50%', right: '-100%' };

/** Any Scene as HTML: one positioned `<div>` for each Rect and each Text. */
export const html = defineInterpreter<string, string>({
  shapes: {
    Rect: ({ x, y, w, h, color }) => place(x, y, `width:${w}px;height:${h}px;background:${color}`),
    Text: ({ x, y, text, color, size, align }) => {
      // In a line of no height, this font's baseline lies 0.346 em below the top.
      const font = `font:${size}px/0 'DejaVu Sans Mono',monospace;white-space:pre;color:${color}`;
      return place(x, y - 0.346 * size, `${font};translate:${SHIFT[align]}`, escape(text));
    },
  },
  combine: (parts, { width, height }) =>
    `<div style="position:relative;overflow:hidden;width:${width}px;height:${height}px">${parts.join('')}</div>`,
});
