/**
 * What sceneprint needs of a 2D context. Those of the DOM, OffscreenCanvas and \@napi-rs/canvas
 * all fit, with or without the DOM's types.
 */
export interface CanvasContext {
  /** Only used to make a scratch canvas of the same kind, for Pixels. */
  readonly canvas: unknown;
  fillStyle: unknown;
  font: string;
  textAlign: string;
  textBaseline: string;
  textRendering?: string;
  direction?: string;
  letterSpacing?: string;
  wordSpacing?: string;
  imageSmoothingEnabled: boolean;
  globalAlpha: number;
  /** These three are only read, to learn whether clearing can be skipped and how far images shrink. */
  readonly globalCompositeOperation?: string;
  readonly filter?: string;
  getTransform?(): {
    readonly isIdentity?: boolean;
    readonly a?: number;
    readonly b?: number;
    readonly c?: number;
    readonly d?: number;
  };
  save(): void;
  restore(): void;
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  clearRect(x: number, y: number, w: number, h: number): void;
  fillRect(x: number, y: number, w: number, h: number): void;
  fillText(text: string, x: number, y: number): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  rect(x: number, y: number, w: number, h: number): void;
  arc(x: number, y: number, r: number, from: number, to: number): void;
  fill(): void;
  clip(): void;
  drawImage(image: never, x: number, y: number, w: number, h: number): void;
}
