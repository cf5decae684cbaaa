// From elements to the tree of what they draw. `<use>` and markers are expanded here.
import { atPlace } from '../check/error';
import { checked, fail, show } from '../check/expect';
import { IDENTITY, multiply, rotation, scaling, transformPoint } from '../geometry/matrix';
import { translation, type Matrix } from '../geometry/matrix';
import type { Box, Viewport } from '../geometry/plane';
import type { Image } from '../image/image';
import { decodeFile } from '../image/load';
import { limitDepth, MAX_AREA, STEPS } from './budget';
import { filterOf } from './filters';
import type { FontBook } from './fonts';
import { figuresOf, strokeWidthOf } from './paint';
import { outlineOf, verticesOf, type Vertex } from './shapes';
import type { Builder, Instance, Scope, Source } from './source';
import type { Style } from './properties';
import { checkSkipped, DRAWN, MARKABLE, passesConditions, SHAPES } from './support';
import { textOf } from './text';
import { boundingBox, boxOfPaths, group, inkBox, rectangleOf, segmentCount } from './tree';
import type { Mask, Node } from './tree';
import { about, angleOf, fitViewBox, lengthOf, regionOf, resolved, transformOf } from './values';
import { DEFAULT_SIZE, UNIT_BOX, boxUnits, viewBoxOf } from './values';
import { bytesIn, cannotDraw, type Element } from './xml';

const IN_CLIP = new Set([...SHAPES, 'use', 'text']);
const NO_BOX: Box = { x: 0, y: 0, w: 0, h: 0 };

const isClipped = ({ overflow }: Style): boolean => overflow !== 'visible' && overflow !== 'auto';

/** What an `<image>` shows: its intrinsic size, and a way to fit it into a viewport. */
interface Picture extends Viewport {
  readonly into: (viewport: Box) => Node;
}

/** An SVG file within another: its own size if it has one, and what it draws on a page of any size. */
export interface EmbeddedFile {
  readonly own: Viewport | undefined;
  readonly at: (size: Viewport) => Node;
}

/** Reads an embedded SVG file. `depth` counts the levels of nesting around it. */
export type Embedder = (file: Uint8Array, depth: number) => EmbeddedFile;

type MarkerPlacer = (vertex: Vertex) => Node;

export class TreeBuilder implements Builder {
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
  private node(element: Element, parent: Style, scope: Scope, user?: Instance): Node | undefined {
    const { name, place } = element;
    this.source.budget.spend(STEPS.match, place);
    const isDrawn = DRAWN.has(name) || (name === 'symbol' && user !== undefined);
    if (!passesConditions(element) || (scope.isClip && !IN_CLIP.has(name))) return undefined;
    if (!isDrawn) {
      const isHidden = name === 'foreignObject' && this.source.styleOf(element).display === 'none';
      if (!isHidden) checkSkipped(element);
      return undefined;
    }
    const style = this.source.styleUnder(element, parent, scope.copied);
    return style.display === 'none' ? undefined : this.drawn({ element, style, scope }, user);
  }

  /** What an element draws, whatever its `display`. */
  drawn(instance: Instance, user?: Instance): Node | undefined {
    const levels = 1 + instance.style.filter.length;
    this.depth += levels;
    limitDepth(this.depth, instance.element.place);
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
    return element.children.flatMap((child) => this.node(child, style, scope) ?? []);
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
      const filter = filterOf(call, instance, node, boxOf(), this.source);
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
    if (/stroke|border/.test(style['transform-box']))
      box = (body && inkBox(body, this.source.budget)) ?? NO_BOX;
    const matrix = transformOf(style.transform, box, style['font-size']) ?? IDENTITY;
    const [x, y] = style['transform-origin'] ?? [0, 0];
    return about(matrix, box.x + resolved(x, box.w), box.y + resolved(y, box.h));
  }

  /** The file that an `<image>` embeds: a bitmap, or an SVG. */
  private pictureIn({ element, style }: Instance): Picture | undefined {
    const { attributes, place } = element;
    const { budget } = this.source;
    const uri = attributes.get('href')?.trim();
    if (!uri) return undefined;
    const ratio = this.source.attribute(element, 'preserveAspectRatio');
    const within = <T>(read: () => T): T => atPlace(place, () => checked('INVALID_FILE', read));
    const fitted = (node: Node, { width, height }: Viewport, viewport: Box): Node => {
      const matrix = fitViewBox({ x: 0, y: 0, w: width, h: height }, viewport, ratio);
      const content = group(place, style.visibility === 'visible' ? [node] : [], { matrix });
      return group(place, [content], { clipBox: viewport, box: viewport });
    };

    if (/^data:image\/svg/i.test(uri)) {
      budget.spend(STEPS.document + uri.length * STEPS.match, place);
      const bytes = bytesIn(uri, place);
      const file = within(() => this.embedded(bytes, this.depth + 1));
      const into = (viewport: Box): Node => {
        const size = (ratio?.includes('none') && file.own) || {
          width: viewport.w,
          height: viewport.h,
        };
        const page = within(() => file.at(size));
        return fitted(page, size, viewport);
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
    return {
      ...image,
      into: (viewport) => fitted({ kind: 'bitmap', place, image }, image, viewport),
    };
  }

  /** Runs `read` inside an element that a reference leads to. Undefined in a cycle. */
  private entering<T>(element: Element, read: () => T): T | undefined {
    if (this.open.has(element)) return undefined;
    limitDepth(++this.depth, element.place);
    this.open.add(element);
    const result = read();
    this.open.delete(element);
    this.depth--;
    return result;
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
    return name === 'switch' ? this.choice(instance) : group(place, this.children(instance));
  }

  private shape(instance: Instance): Node | undefined {
    const subpaths = outlineOf(instance, this.source);
    const markers = this.markers(instance);
    if (subpaths.length === 0) return markers;
    const boxOf = (): Box | undefined => {
      this.source.budget.spend(segmentCount(subpaths), instance.element.place);
      return boxOfPaths(subpaths);
    };
    const nodes = figuresOf(instance, subpaths, boxOf, this, markers);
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

  /** The first child of a `<switch>` that is SVG and whose conditions hold. */
  private choice({ element, style, scope }: Instance): Node | undefined {
    this.source.budget.spend(element.children.length * STEPS.match, element.place);
    const chosen = element.children.find((it) => !it.name.startsWith('{') && passesConditions(it));
    return chosen && this.node(chosen, style, scope);
  }

  /** An `<svg>` within the root, or a `<symbol>`. A `<use>` of one may give it another size. */
  private viewport(instance: Instance, user: Instance | undefined): Node | undefined {
    const { element, style, scope } = instance;
    const { view } = scope;
    const viewport = {
      x: resolved(style.x, view.w),
      y: resolved(style.y, view.h),
      w: resolved(user?.style.width ?? style.width ?? view.w, view.w),
      h: resolved(user?.style.height ?? style.height ?? view.h, view.h),
    };
    if (!(viewport.w > 0 && viewport.h > 0)) return undefined;
    const viewBox = viewBoxOf(this.source.attribute(element, 'viewBox'), element);
    const inner = viewBox ?? { ...viewport, x: 0, y: 0 };
    const ratio = this.source.attribute(element, 'preserveAspectRatio');
    const matrix = fitViewBox(inner, viewport, ratio);
    const hasEffect = style['clip-path'] || style.mask || style.filter.length > 0;
    // Chromium measures these in the units of the view box.
    if (hasEffect && matrix.some((it, i) => it !== IDENTITY[i]))
      cannotDraw(element.place, 'a clip path, mask or filter here', 'move it to a <g>');
    const children = this.children({ element, style, scope: { ...scope, view: inner } });
    const content = group(element.place, children, { matrix });
    return isClipped(style) ? group(element.place, [content], { clipBox: viewport }) : content;
  }

  private picture(instance: Instance): Node | undefined {
    const { style, scope } = instance;
    const image = this.pictureIn(instance);
    if (!image) return undefined;
    const w = style.width === null ? undefined : resolved(style.width, scope.view.w);
    const h = style.height === null ? undefined : resolved(style.height, scope.view.h);
    // A missing side follows from the other, by the aspect ratio.
    const scale = (w ?? 0) / image.width || (h ?? 0) / image.height || 1;
    const [x, y] = [resolved(style.x, scope.view.w), resolved(style.y, scope.view.h)];
    const viewport = { x, y, w: w ?? image.width * scale, h: h ?? image.height * scale };
    return viewport.w > 0 && viewport.h > 0 ? image.into(viewport) : undefined;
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

  private marker(url: string, marked: Instance, isStart: boolean): MarkerPlacer | undefined {
    const element = this.source.find(url, marked.element, 'marker');
    if (!element) return undefined;
    const { place } = element;
    const { view } = marked.scope;
    const style = this.source.styleOf(element);
    const attribute = (name: string): string => this.source.attribute(element, name) ?? '';
    const length = (name: string, whole: number, otherwise: number): number =>
      resolved(lengthOf(attribute(name), style['font-size']) ?? otherwise, whole);
    const [w, h] = [length('markerWidth', view.w, 3), length('markerHeight', view.h, 3)];
    const children = this.content(element, { view, context: marked });
    if (!children || !(w > 0 && h > 0)) return undefined;

    const viewport = { x: 0, y: 0, w, h };
    const viewBox = viewBoxOf(attribute('viewBox'), element);
    const fit = viewBox
      ? fitViewBox(viewBox, viewport, attribute('preserveAspectRatio'))
      : IDENTITY;
    const content = [group(place, children, { matrix: fit })];
    const reference = transformPoint(fit, {
      x: length('refX', view.w, 0),
      y: length('refY', view.h, 0),
    });
    const scale = attribute('markerUnits') === 'userSpaceOnUse' ? 1 : strokeWidthOf(marked);
    const sized = multiply(scaling(scale), translation(-reference.x, -reference.y));
    const orient = attribute('orient');
    const fixed = orient.startsWith('auto') ? undefined : (angleOf(orient) ?? 0);
    const reversal = isStart && orient === 'auto-start-reverse' ? Math.PI : 0;
    return ({ at, angle }) => {
      this.source.budget.spend(STEPS.element, marked.element.place);
      const rotated = multiply(translation(at.x, at.y), rotation(fixed ?? angle + reversal));
      const matrix = multiply(rotated, sized);
      return group(place, content, { matrix, clipBox: isClipped(style) ? viewport : undefined });
    };
  }

  private clipped(node: Node, { element, style, scope }: Instance, boxOf: () => Box): Node {
    const clip = this.source.find(style['clip-path'], element, 'clipPath');
    if (!clip || this.source.styleOf(clip).display === 'none') return node;
    const inner = { view: scope.view, isClip: true };
    const instance = { element: clip, style: this.source.styleOf(clip), scope: inner };
    const content = this.entering(clip, () => {
      const isRelative = clip.attributes.get('clipPathUnits') === 'objectBoundingBox';
      const matrix = multiply(this.transform(instance), isRelative ? boxUnits(boxOf()) : IDENTITY);
      return this.clipped(group(clip.place, this.children(instance), { matrix }), instance, boxOf);
    });
    if (!content) return node;
    // Charts clip each of their marks to one rectangle. As a clip box, that mostly needs no layer.
    const clipBox = rectangleOf(content);
    if (clipBox) return group(element.place, [node], { clipBox });
    return group(element.place, [node], { mask: { type: 'alpha', content } });
  }

  private masked(node: Node, { element, style, scope }: Instance, boxOf: () => Box): Node {
    const mask = this.source.find(style.mask, element, 'mask');
    if (!mask && style.mask && !element.parent) cannotDraw(element.place, 'a mask that is missing');
    if (!mask) return node;
    const own = this.source.styleOf(mask);
    const children = own.display !== 'none' && this.content(mask, { view: scope.view });
    if (!children) return node;
    const mode = style['mask-mode'];
    const type = (mode === 'match-source' ? own['mask-type'] : mode) as Mask['type'];
    if (type === 'luminance' && own['color-interpolation'] === 'linearrgb')
      cannotDraw(mask.place, show('color-interpolation: linearRGB'));
    const attribute = (name: string): string | undefined => this.source.attribute(mask, name);
    const isRelative = attribute('maskContentUnits') === 'objectBoundingBox';
    const matrix = boxUnits(isRelative ? boxOf() : UNIT_BOX);
    const box = attribute('maskUnits') === 'userSpaceOnUse' ? undefined : boxOf();
    const region = regionOf(attribute, box, scope.view, own['font-size']);
    const content = group(mask.place, [group(mask.place, children, { matrix })], {
      clipBox: region,
    });
    return group(element.place, [node], { mask: { type, content } });
  }
}
