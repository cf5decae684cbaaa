// The tokens of SVG path data: command letters, numbers and flags.
import { fail, show } from '../../check/expect';
import type { Point } from '../plane';

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isSign = (code: number): boolean => code === 43 || code === 45;
/** A space, a tab, a line break or a byte order mark. */
const isSpace = (code: number): boolean =>
  code === 32 || (code >= 9 && code <= 13) || code === 0xfeff;
const [COMMA, DOT, LOWER_E, UPPER_E] = [44, 46, 101, 69];

/** Reads path data from left to right. It always rests on the start of the next token. */
export class PathReader {
  private at = 0;

  constructor(private readonly data: string) {
    this.skipSpaces();
  }

  get ended(): boolean {
    return this.at >= this.data.length;
  }

  get atNumber(): boolean {
    const code = this.code();
    return isDigit(code) || isSign(code) || code === DOT;
  }

  /** Reads one of the characters in `choices`. */
  letter(choices: string, expected: string): string {
    const letter = this.data[this.at];
    if (this.ended || !choices.includes(letter)) this.refuse(expected);
    this.at++;
    this.skipSpaces();
    return letter;
  }

  flag(): boolean {
    const flag = this.letter('01', 'an arc flag, 0 or 1');
    this.skipComma();
    return flag === '1';
  }

  number(): number {
    const start = this.at;
    let end = this.afterDigits(isSign(this.code()) ? start + 1 : start);
    if (this.code(end) === DOT) end = this.afterDigits(end + 1);
    if (this.code(end) === LOWER_E || this.code(end) === UPPER_E) {
      end = this.afterDigits(isSign(this.code(end + 1)) ? end + 2 : end + 1);
    }
    const value = end > start ? Number(this.data.slice(start, end)) : NaN;
    if (!Number.isFinite(value)) this.refuse(Number.isNaN(value) ? 'a number' : 'a finite number');
    this.at = end;
    this.skipSpaces();
    this.skipComma();
    return value;
  }

  /** Reads two numbers, as a step from `origin`. */
  point(origin: Point): Point {
    return { x: origin.x + this.number(), y: origin.y + this.number() };
  }

  private code(at = this.at): number {
    return at < this.data.length ? this.data.charCodeAt(at) : 0;
  }

  private afterDigits(start: number): number {
    let at = start;
    while (isDigit(this.code(at))) at++;
    return at;
  }

  private skipSpaces(): void {
    while (isSpace(this.code())) this.at++;
  }

  private skipComma(): void {
    if (this.code() !== COMMA) return;
    this.at++;
    this.skipSpaces();
  }

  private refuse(expected: string): never {
    const rest = this.data.slice(this.at, this.at + 12);
    return fail(`[${this.at}]`, `expected ${expected}, got ${rest ? show(rest) : 'the end'}`);
  }
}
