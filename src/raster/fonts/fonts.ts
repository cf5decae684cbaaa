/** The user's own fonts. */
export interface Fonts {
  readonly files: readonly string[];
  /** The same number for the same versions of the same files, to key masks by. */
  readonly id: number;
  /** Where the ink of an SVG document starts, from the left. */
  readonly inkStart?: (svg: string) => number;
}

export const NO_FONTS: Fonts = { files: [], id: 0 };
