// From elements to the tree of what they draw. `<use>` and markers are expanded here.
import { atPlace } from '../check/error';
import { checked, fail, show } from '../check/expect';
import {
  transformPoint,
  IDENTITY,
  multiply,
  rotation,
  scaling,
  translation,
} from '../geometry/matrix';
import type { Matrix } from '../geometry/matrix';
import { flattened, type Subpath } from '../geometry/path/subpath';
import type { Box, Viewport } from '../geometry/plane';
import type { Image } from '../image/image';
import { decodeFile } from '../image/load';
import { limitDepth, MAX_AREA, STEPS } from './budget';
import { filterOf } from './filters';
import type { FontBook } from './fonts';
import { paintOf, strokeOf, strokeWidthOf } from './paint';
import { MARKABLE, outlineOf, SHAPES, verticesOf, type Vertex } from './shapes';
import type { Instance, Scope, Source } from './source';
import type { Style } from './properties';
import { textOf } from './text';
import { BLACK, boundingBox, boxOfPaths, group, inkBox, rectangleOf } from './tree';
import type { Figure, Node, Stencil } from './tree';
import { about, angleOf, fitting, lengthOf, regionOf, resolved, transformOf } from './values';
import { DEFAULT_SIZE, originOf, UNIT_BOX, unitsOf, viewBoxOf, wordsIn } from './values';
import { bytesIn, cannotDraw, textIn, type Element } from './xml';

export const DRAWN = new Set([...SHAPES, 'svg', 'g', 'a', 'switch', 'use', 'image', 'text']);
const IN_CLIP = new Set([...SHAPES, 'use', 'text']);
/** HTML, and the flowed text of editors. */
const FOREIGN = new Set(['foreignObject', 'flowRoot', 'textArea']);
const NO_BOX: Box = { x: 0, y: 0, w: 0, h: 0 };

/** Whether an element is meant for a viewer in English that has no extensions. */
function applies({ attributes }: Element): boolean {
  const languages = attributes.get('systemLanguage');
  const suits = languages === undefined || /(^|,)\s?en\b/i.test(languages);
  return suits && !attributes.has('requiredExtensions');
}

const isClipped = ({ overflow }: Style): boolean => overflow !== 'visible' && overflow !== 'auto';

function lengthAlong(subpaths: readonly Subpath[]): number {
  let length = 0;
  for (const points of flattened(subpaths)) {
    for (let i = 1; i < points.length; i++)
      length += Math.hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
  }
  return length;
}

/** What an `<image>` shows: its own size, and a way to fit it into a box. */
interface Picture extends Viewport {
  readonly into: (port: Box) => Node;
}

/** An SVG file within another: its own size if it has one, and what it draws on a page of any size. */
export interface EmbeddedFile {
  readonly own: Viewport | undefined;
  readonly at: (size: Viewport) => Node;
}

/** Reads an SVG file that lies within another, at so many levels of nesting. */
export type Embedder = (file: Uint8Array, depth: number) => EmbeddedFile;

export class Builder {
  /** The elements that references have led into. One that is met again is part of a cycle. */
  private readonly open = new Set<Element>();
  private readonly images = new Map<Element, Image>();

  constructor(
    readonly source: Source,
    private readonly fonts: FontBook,
    private readonly embedded: Embedder,
    private depth: number,
  ) {}

  /** `user` is the `<use>` that draws the element, if one does. */
  node(element: Element, parent: Style, scope: Scope, user?: Instance): Node | undefined {
    const { name, place } = element;
    this.source.budget.spend(STEPS.match, place);
    const isSymbol = name === 'symbol' && user !== undefined;
    if (!(scope.isClip ? IN_CLIP.has(name) : DRAWN.has(name) || isSymbol || FOREIGN.has(name)))
      return undefined;
    const style = this.source.styleUnder(element, parent, scope.copied);
    if ((style.display === 'none' && !isSymbol) || !applies(element)) return undefined;
    return this.drawn({ element, style, scope }, user);
  }

  /** What an element draws, whatever its `display`. */
  drawn(instance: Instance, user?: Instance): Node | undefined {
    const levels = 1 + instance.style.filter.length;
    limitDepth((this.depth += levels), instance.element.place);
    const body = this.body(instance, user);
    const node = body && this.placed(this.withEffects(body, instance), body, instance);
    this.depth -= levels;
    return node;
  }

  content(element: Element, scope: Scope): Node[] | undefined {
    return this.entering(element, () =>
      this.children({ element, style: this.source.styleOf(element), scope }),
    );
  }

  children({ element, style, scope }: Instance): Node[] {
    const nodes: Node[] = [];
    for (const child of element.children) {
      const node = this.node(child, style, scope);
      if (node) nodes.push(node);
    }
    return nodes;
  }

  /** Applies an element's filters, clip, mask, opacity and blend mode to what it draws. */
  withEffects(body: Node, instance: Instance): Node {
    const { element, style, scope } = instance;
    const { place } = element;
    const boxOf = (): Box => boundingBox(body) ?? NO_BOX;
    if (scope.isClip) return this.clipped(body, instance, boxOf);
    let node = body;
    for (const call of style.filter) {
      limitDepth(this.depth + style.filter.length, place);
      const filter = filterOf(call, instance, node, boxOf(), this);
      if (filter) node = group(place, [node], { filter });
    }
    node = this.masked(this.clipped(node, instance, boxOf), instance, boxOf);
    const { opacity, isolation, 'mix-blend-mode': mode } = style;
    const blend = mode !== 'normal' || isolation === 'isolate' ? mode : undefined;
    return opacity < 1 || blend ? group(place, [node], { opacity, blend }) : node;
  }

  /** An element's own transform. `body` is what it draws. */
  transform({ style, scope }: Instance, body?: Node): Matrix {
    if (!style.transform) return IDENTITY;
    let box = { ...scope.view, x: 0, y: 0 };
    if (/fill|content/.test(style['transform-box'])) box = (body && boundingBox(body)) ?? NO_BOX;
    if (/stroke|border/.test(style['transform-box'])) box = (body && this.inkBoxOf(body)) ?? NO_BOX;
    const matrix = transformOf(style.transform, box, style['font-size']) ?? IDENTITY;
    const { x, y } = originOf(style['transform-origin'], box, style['font-size']);
    return x === 0 && y === 0 ? matrix : about(matrix, x, y);
  }

  /** The box of what a node paints, with its strokes, markers and shadows. */
  inkBoxOf(node: Node): Box | undefined {
    return inkBox(node, IDENTITY, (curves) =>
      this.source.budget.spend(curves * STEPS.curve, node.place),
    );
  }

  /** The file that an `<image>` or `<feImage>` holds: a bitmap, or an SVG. */
  fileIn({ element, style }: Instance): Picture | undefined {
    const { attributes, place } = element;
    const { budget } = this.source;
    const uri = attributes.get('href')?.trim();
    if (!uri) return undefined;
    const ratio = this.source.attribute(element, 'preserveAspectRatio');
    const within = <T>(read: () => T): T => atPlace(place, () => checked('INVALID_FILE', read));
    const shown = (node: Node, { width, height }: Viewport, port: Box): Node => {
      const matrix = fitting({ x: 0, y: 0, w: width, h: height }, port, ratio);
      const content = group(place, style.visibility === 'visible' ? [node] : [], { matrix });
      return group(place, [content], { port, box: port });
    };

    if (/^data:image\/svg/i.test(uri)) {
      budget.spend(STEPS.document + uri.length * STEPS.match, place);
      const bytes = bytesIn(uri, place);
      const file = within(() => this.embedded(bytes, this.depth + 1));
      const into = (port: Box): Node => {
        const size = (ratio?.includes('none') && file.own) || { width: port.w, height: port.h };
        return shown(
          within(() => file.at(size)),
          size,
          port,
        );
      };
      return { ...(file.own ?? DEFAULT_SIZE), into };
    }
    let pixels = this.images.get(element);
    if (!pixels) {
      const bytes = bytesIn(uri, place);
      pixels = within(() => decodeFile(bytes, MAX_AREA));
      budget.spend(pixels.width * pixels.height * STEPS.bitmap, place);
      this.images.set(element, pixels);
    }
    const isSharp = /pixelated|crisp-edges|optimizespeed/.test(style['image-rendering']);
    const image: Image = { ...pixels, sampling: isSharp ? 'sharp' : 'smooth' };
    return { ...image, into: (port) => shown({ kind: 'bitmap', place, image }, image, port) };
  }

  /** Runs `read` within an element that a reference has led to, unless that is a cycle. */
  entering<T>(element: Element, read: () => T): T | undefined {
    if (this.open.has(element)) return undefined;
    limitDepth(++this.depth, element.place);
    this.open.add(element);
    const result = read();
    this.open.delete(element);
    this.depth--;
    return result;
  }

  /** The fill, the stroke and the markers of an outline, in their order. */
  figures(
    instance: Instance,
    subpaths: readonly Subpath[],
    boxOf: () => Box | undefined,
    markers?: Node,
  ): Node[] {
    const { element, style, scope } = instance;
    const { place } = element;
    const isCrisp = /speed|crisp/.test(style['shape-rendering']);
    const isEvenOdd = style[scope.isClip ? 'clip-rule' : 'fill-rule'] === 'evenodd';
    const figure = (fill?: Figure['fill'], stroke?: Figure['stroke']): Figure => {
      return { kind: 'figure', place, subpaths, fill, stroke, isEvenOdd, isCrisp };
    };
    // What is not painted still counts for a bounding box.
    if (style.visibility !== 'visible') return [figure()];
    if (scope.isClip) return [figure(BLACK)];

    const fill = paintOf('fill', instance, boxOf, this);
    const paint = paintOf('stroke', instance, boxOf, this);
    const claimed = Number(element.attributes.get('pathLength'));
    const isScaled = paint && claimed > 0 && style['stroke-dasharray'].length > 0;
    const stroke =
      paint && strokeOf(instance, paint, isScaled ? this.lengthOf(subpaths, place) / claimed : 1);
    if (style['paint-order'] === 'normal')
      return markers ? [figure(fill, stroke), markers] : [figure(fill, stroke)];
    const parts = new Map([
      ['fill', figure(fill)],
      ['stroke', figure(undefined, stroke)],
      ['markers', markers],
    ]);
    const order = new Set([...wordsIn(style['paint-order']), ...parts.keys()]);
    return [...order].flatMap((name) => parts.get(name) ?? []);
  }

  private lengthOf(subpaths: readonly Subpath[], place: string): number {
    for (const { segments } of subpaths)
      this.source.budget.spend(segments.length * STEPS.curve, place);
    return lengthAlong(subpaths);
  }

  private placed(node: Node, body: Node, instance: Instance): Node {
    const { element, style, scope } = instance;
    let matrix = this.transform(instance, body);
    if (element.name === 'use') {
      const [x, y] = [resolved(style.x, scope.view.w), resolved(style.y, scope.view.h)];
      matrix = multiply(matrix, translation(x, y));
    }
    return matrix === IDENTITY ? node : group(element.place, [node], { matrix });
  }

  /** What an element draws, before its effects and its transform. */
  private body(instance: Instance, user: Instance | undefined): Node | undefined {
    const { element } = instance;
    const { name, place } = element;
    if (SHAPES.has(name)) return this.shape(instance);
    if (name === 'use') return this.use(instance);
    if (name === 'svg' || name === 'symbol') return this.viewport(instance, user);
    if (name === 'image') return this.picture(instance);
    if (name === 'text') return textOf(instance, this.fonts, this);
    if (name === 'switch') return this.choice(instance);
    if (!FOREIGN.has(name)) return group(place, this.children(instance));
    const isEmpty = textIn(element).trim() === '';
    if (isEmpty && (name !== 'foreignObject' || element.children.length === 0)) return undefined;
    return cannotDraw(place, 'its content', 'use <text>, or convert it to paths');
  }

  private shape(instance: Instance): Node | undefined {
    const subpaths = outlineOf(instance, this.source);
    const markers = this.markers(instance);
    if (subpaths.length === 0) return markers;
    const boxOf = (): Box | undefined => {
      for (const { segments } of subpaths)
        this.source.budget.spend(segments.length, instance.element.place);
      return boxOfPaths(subpaths);
    };
    const nodes = this.figures(instance, subpaths, boxOf, markers);
    return nodes.length === 1 ? nodes[0] : group(instance.element.place, nodes);
  }

  private use(instance: Instance): Node | undefined {
    const { element, style, scope } = instance;
    const target = this.source.find(this.source.attribute(element, 'href'), element);
    if (!target) return undefined;
    if (this.open.has(target)) fail(element.place, 'it contains itself');
    const inner = { ...scope, context: instance, copied: target };
    return this.entering(target, () => this.node(target, style, inner, instance));
  }

  /** The first child that applies. HTML gives way to the fallback that its author put after it. */
  private choice({ element, style, scope }: Instance): Node | undefined {
    this.source.budget.spend(element.children.length * STEPS.match, element.place);
    const fit = element.children.filter(applies);
    const chosen =
      fit.find(({ name }) => DRAWN.has(name)) ?? fit.find(({ name }) => FOREIGN.has(name));
    return chosen && this.node(chosen, style, scope);
  }

  /** An `<svg>` within the root, or a `<symbol>`. A `<use>` of one may give it another size. */
  private viewport(instance: Instance, user: Instance | undefined): Node | undefined {
    const { element, style, scope } = instance;
    const { view } = scope;
    const port = {
      x: resolved(style.x, view.w),
      y: resolved(style.y, view.h),
      w: resolved(user?.style.width ?? style.width ?? view.w, view.w),
      h: resolved(user?.style.height ?? style.height ?? view.h, view.h),
    };
    if (!(port.w > 0 && port.h > 0)) return undefined;
    const viewBox = viewBoxOf(this.source.attribute(element, 'viewBox'), element);
    const inner = viewBox ?? { ...port, x: 0, y: 0 };
    const matrix = fitting(inner, port, this.source.attribute(element, 'preserveAspectRatio'));
    const children = this.children({ element, style, scope: { ...scope, view: inner } });
    const content = group(element.place, children, { matrix });
    return isClipped(style) ? group(element.place, [content], { port }) : content;
  }

  private picture(instance: Instance): Node | undefined {
    const { style, scope } = instance;
    const image = this.fileIn(instance);
    if (!image) return undefined;
    const w = style.width === null ? undefined : resolved(style.width, scope.view.w);
    const h = style.height === null ? undefined : resolved(style.height, scope.view.h);
    const scale = w !== undefined ? w / image.width : h !== undefined ? h / image.height : 1;
    const [x, y] = [resolved(style.x, scope.view.w), resolved(style.y, scope.view.h)];
    const port = { x, y, w: w ?? image.width * scale, h: h ?? image.height * scale };
    return port.w > 0 && port.h > 0 ? image.into(port) : undefined;
  }

  private markers(instance: Instance): Node | undefined {
    const { element, style, scope } = instance;
    const urls = [style['marker-start'], style['marker-mid'], style['marker-end']];
    if (scope.isClip || !MARKABLE.has(element.name) || !urls.some(Boolean)) return undefined;
    const [start, mid, end] = urls.map((url, i) => this.marker(url, instance, i === 0));
    const vertices = verticesOf(instance, this.source);
    const marks = vertices.flatMap((vertex, i) => {
      const [isFirst, isLast] = [i === 0, i === vertices.length - 1];
      const here = [isFirst && start, !isFirst && !isLast && mid, isLast && end];
      return here.flatMap((mark) => (mark ? mark(vertex) : []));
    });
    return group(element.place, marks, { box: 'none' });
  }

  /** A function that sets the marker at `url` on a vertex of the shape `marked`. */
  private marker(
    url: string,
    marked: Instance,
    isStart: boolean,
  ): ((at: Vertex) => Node) | undefined {
    const element = this.source.find(url, marked.element, 'marker');
    if (!element) return undefined;
    const [{ place }, style, { view }] = [element, this.source.styleOf(element), marked.scope];
    const attribute = (name: string): string => this.source.attribute(element, name) ?? '';
    const length = (name: string, whole: number, otherwise: number): number =>
      resolved(lengthOf(attribute(name), style['font-size']) ?? otherwise, whole);
    const [w, h] = [length('markerWidth', view.w, 3), length('markerHeight', view.h, 3)];
    const children = this.content(element, { view, context: marked });
    if (!children || !(w > 0 && h > 0)) return undefined;

    const port = { x: 0, y: 0, w, h };
    const viewBox = viewBoxOf(attribute('viewBox'), element);
    const fit = viewBox ? fitting(viewBox, port, attribute('preserveAspectRatio')) : IDENTITY;
    const content = [group(place, children, { matrix: fit })];
    const tip = transformPoint(fit, { x: length('refX', view.w, 0), y: length('refY', view.h, 0) });
    const scale = attribute('markerUnits') === 'userSpaceOnUse' ? 1 : strokeWidthOf(marked);
    const sized = multiply(scaling(scale), translation(-tip.x, -tip.y));
    const orient = attribute('orient');
    const fixed = orient.startsWith('auto') ? undefined : (angleOf(orient) ?? 0);
    const reversal = isStart && orient === 'auto-start-reverse' ? Math.PI : 0;
    return ({ at, angle }) => {
      this.source.budget.spend(STEPS.element, marked.element.place);
      const turned = multiply(translation(at.x, at.y), rotation(fixed ?? angle + reversal));
      const matrix = multiply(turned, sized);
      return group(place, content, { matrix, port: isClipped(style) ? port : undefined });
    };
  }

  private clipped(node: Node, { element, style, scope }: Instance, boxOf: () => Box): Node {
    const clip = this.source.find(style['clip-path'], element, 'clipPath');
    if (!clip) return node;
    const inner = { view: scope.view, isClip: true };
    const instance = { element: clip, style: this.source.styleOf(clip), scope: inner };
    const content = this.entering(clip, () => {
      const isRelative = clip.attributes.get('clipPathUnits') === 'objectBoundingBox';
      const matrix = multiply(this.transform(instance), isRelative ? unitsOf(boxOf()) : IDENTITY);
      return this.clipped(group(clip.place, this.children(instance), { matrix }), instance, boxOf);
    });
    if (!content) return node;
    // Charts clip each of their marks to one rectangle. As a port, that mostly needs no layer.
    const port = rectangleOf(content);
    return group(element.place, [node], port ? { port } : { stencil: { type: 'alpha', content } });
  }

  private masked(node: Node, { element, style, scope }: Instance, boxOf: () => Box): Node {
    const mask = this.source.find(style.mask, element, 'mask');
    const children = mask && this.content(mask, { view: scope.view });
    if (!children) return node;
    const own = this.source.styleOf(mask);
    const type = (
      style['mask-mode'] === 'match-source' ? own['mask-type'] : style['mask-mode']
    ) as Stencil['type'];
    if (type === 'luminance' && own['color-interpolation'] === 'linearrgb')
      cannotDraw(mask.place, show('color-interpolation: linearRGB'));
    const attribute = (name: string): string | undefined => this.source.attribute(mask, name);
    const isRelative = attribute('maskContentUnits') === 'objectBoundingBox';
    const matrix = unitsOf(isRelative ? boxOf() : UNIT_BOX);
    const box = attribute('maskUnits') === 'userSpaceOnUse' ? undefined : boxOf();
    const port = regionOf(attribute, box, scope.view, own['font-size']);
    const content = group(mask.place, [group(mask.place, children, { matrix })], { port });
    return group(element.place, [node], { stencil: { type, content } });
  }
}
