/** The colours of everything but the snakes. All are opaque, so overlaps never show. */
export interface Palette {
  /** Behind the coordinates and the scoreboard. */
  readonly page: string;
  readonly board: string;
  readonly grid: string;
  /** For one hazard on a cell, for two, and for more. */
  readonly hazards: readonly [string, string, string];
  readonly text: string;
  readonly faintText: string;
}

export const PALETTES: Readonly<Record<'dark' | 'light', Palette>> = {
  dark: {
    page: '#0d1017',
    board: '#171c27',
    grid: '#232a39',
    hazards: ['#491f3f', '#5e2449', '#782753'],
    text: '#eef1f7',
    faintText: '#8d97ab',
  },
  light: {
    page: '#ffffff',
    board: '#f3f5f9',
    grid: '#dfe4ed',
    hazards: ['#f2c9e2', '#e5aed0', '#d691bc'],
    text: '#171c27',
    faintText: '#646e82',
  },
};
