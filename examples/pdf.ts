// A vector PDF interpreter. Text stays selectable, and a scene unit is one point.
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { dataUrlOf, defineInterpreter, viewportOf } from 'sceneprint';
import type { Glyphs, Gradient, GroupStyle, Interpreter, Path } from 'sceneprint';
import { withFont } from 'sceneprint/text';

type Pdf = PDFKit.PDFDocument;

/** A part is a step to take once there is a page. */
type Step = (pdf: Pdf) => void;

/** A step whose colours, clip and transform do not outlast it. */
const isolated =
  (step: Step): Step =>
  (pdf) => {
    pdf.save();
    step(pdf);
    pdf.restore();
  };

/** Handlers get every colour as `#rrggbb` or `#rrggbbaa`. */
const split = (color: string): [rgb: string, opacity: number] => [
  color.slice(0, 7),
  parseInt(color.slice(7) || 'ff', 16) / 255,
];

const RULES = { nonzero: 'non-zero', evenodd: 'even-odd' } as const;

const drawPath = ({ x, y, scale, d, color, rule = 'nonzero', stroke }: Omit<Path, 'tag'>): Step =>
  isolated((pdf) => {
    pdf.transform(scale, 0, 0, scale, x, y);
    if (!stroke)
      return pdf
        .fillColor(...split(color))
        .path(d)
        .fill(RULES[rule]);
    pdf.lineWidth(stroke.width).lineCap(stroke.cap).lineJoin(stroke.join).miterLimit(4);
    // pdfkit's own `dash` refuses a dash of no length, which is how dots are drawn.
    const dash = stroke.dash.map((length) => length.toFixed(6));
    if (stroke.dash.some((length) => length > 0)) pdf.addContent(`[${dash.join(' ')}] 0 d`);
    pdf
      .strokeColor(...split(color))
      .path(d)
      .stroke();
  });

const drawGradient = ({ x, y, w, h, colors, angle, radial }: Gradient): Step =>
  isolated((pdf) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const reach = (Math.abs(w * cos) + Math.abs(h * sin)) / 2;
    const paint = radial
      ? pdf.radialGradient(0, 0, 0, 0, 0, w / 2)
      : pdf.linearGradient(-reach * cos, -reach * sin, reach * cos, reach * sin);
    colors.forEach((color, i) => paint.stop(i / (colors.length - 1), ...split(color)));
    // A radial gradient is drawn in a square, which is squashed to the box.
    const height = radial ? w : h;
    pdf.transform(1, 0, 0, h / height, x + w / 2, y + h / 2);
    pdf
      .fillColor(paint)
      .rect(-w / 2, -height / 2, w, height)
      .fill();
  });

/** Invisible text, for a reader to search and select. */
const label = (text: string, x: number, y: number, size: number): Step =>
  isolated((pdf) => {
    pdf.markContent('Span', { actual: text }).addContent('3 Tr').fontSize(size);
    pdf.text(text.replace(/[^ -~]/gu, '?'), x, y, { baseline: 'alphabetic', lineBreak: false });
    pdf.endMarkedContent();
  });

const drawGlyphs = (run: Glyphs): Step =>
  isolated((pdf) => {
    label(run.text, run.x, run.y, 2048 * run.scale)(pdf);
    pdf.transform(run.scale, 0, 0, run.scale, run.x, run.y);
    for (const { outline, x, y, scale = 1, color = run.color } of run.glyphs) {
      drawPath({ x, y, scale, d: run.outlines[outline], color })(pdf);
    }
  });

/** Fades steps as one, through a transparency group. pdfkit has no call for that. */
function drawFaded(pdf: Pdf, opacity: number, steps: readonly Step[]): void {
  const page = pdf.page as PDFKit.PDFPage & { resources: unknown };
  const form = pdf.ref({
    Subtype: 'Form',
    BBox: [0, 0, page.width, page.height],
    Group: { S: 'Transparency', I: true },
    Resources: page.resources,
  });
  // pdfkit places gradients in the page's own space, where y runs upwards. The form must be in it too.
  const flip = `1 0 0 -1 0 ${page.height} cm`;
  const { content } = page;
  page.content = form;
  pdf.addContent(flip);
  for (const step of steps) step(pdf);
  form.end(undefined);
  page.content = content;
  page.xobjects[`Form${form.id}`] = form;
  pdf.opacity(opacity).addContent(`${flip} /Form${form.id} Do`);
}

const drawGroup = ({ clip, opacity, transform }: GroupStyle, steps: readonly Step[]): Step =>
  isolated((pdf) => {
    pdf.transform(...transform);
    if (clip) pdf.path(clip.d).clip(RULES[clip.rule]);
    if (opacity < 1) drawFaded(pdf, opacity, steps);
    else for (const step of steps) step(pdf);
  });

// Circles and Polygons arrive as Paths.
const vectors = defineInterpreter<Step, Promise<Uint8Array>>({
  shapes: {
    Rect: ({ x, y, w, h, color }) =>
      isolated((pdf) =>
        pdf
          .fillColor(...split(color))
          .rect(x, y, w, h)
          .fill(),
      ),
    // `withFont`, below, leaves none.
    Text: () => () => undefined,
    Pixels:
      ({ x, y, w, h, image }) =>
      (pdf) =>
        pdf.image(dataUrlOf(image), x, y, { width: w, height: h }),
    Path: drawPath,
    Gradient: drawGradient,
    Glyphs: drawGlyphs,
    Group: drawGroup,
  },
  combine: (steps, { width, height }) => {
    // The date is fixed so that the same scene gives the same bytes.
    const info = { CreationDate: new Date(0) };
    const pdf = new PDFDocument({ size: [width, height], margin: 0, pdfVersion: '1.5', info });
    for (const step of steps) step(pdf);
    pdf.end();
    return buffer(pdf);
  },
});

/** Any Scene as the bytes of a one-page PDF. Each Text becomes outlines first, so that emoji are drawn. */
export const pdf: Interpreter<Promise<Uint8Array>> = {
  render: (scene, viewport = viewportOf(scene)) => vectors.render(withFont(scene), viewport),
};
