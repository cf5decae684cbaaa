// A vector PDF interpreter. Text stays selectable, and a scene unit is one point.
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { defineInterpreter, measureText, type Interpreter } from 'sceneprint';

/** A part is a step to take once there is a page. */
type Step = (page: PDFKit.PDFDocument) => void;

const FONT = createRequire(import.meta.url).resolve('sceneprint/font.ttf');
const BEFORE_X = { left: 0, center: 0.5, right: 1 };

/** Handlers get every colour as `#rrggbb` or `#rrggbbaa`. */
const ink = (page: PDFKit.PDFDocument, color: string): PDFKit.PDFDocument =>
  page.fillColor(color.slice(0, 7), parseInt(color.slice(7) || 'ff', 16) / 255);

/** Any Scene as the bytes of a one-page PDF. Pixels has no handler, so it arrives as Rects. */
export const pdf: Interpreter<Promise<Uint8Array>> = defineInterpreter<Step, Promise<Uint8Array>>({
  shapes: {
    Rect: (it) => (page) => ink(page, it.color).rect(it.x, it.y, it.w, it.h).fill(),
    Circle: (it) => (page) => ink(page, it.color).circle(it.x, it.y, it.r).fill(),
    Polygon: (it) => (page) => {
      const [first, ...rest] = it.points;
      ink(page, it.color).moveTo(first.x, first.y);
      for (const { x, y } of rest) page.lineTo(x, y);
      page.fill('non-zero');
    },
    Text: (it) => (page) => {
      const left = it.x - measureText(it.text, it.size) * BEFORE_X[it.align];
      ink(page, it.color).fontSize(it.size);
      page.text(it.text, left, it.y, { baseline: 'alphabetic', lineBreak: false });
    },
  },
  combine: (steps, { width, height }) => {
    // The date is fixed so that the same scene gives the same bytes.
    const info = { CreationDate: new Date(0) };
    const page = new PDFDocument({ size: [width, height], margin: 0, font: FONT, info });
    for (const step of steps) step(page);
    page.end();
    return buffer(page);
  },
});
