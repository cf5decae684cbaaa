// The fonts, the photograph and the avatars, loaded once on Node.
import { readFileSync } from 'node:fs';
import { loadImage } from 'sceneprint/image';
import { rgba } from 'sceneprint/png';
import { fontsOf } from '../fonts';
import { samplePlayers, type Theme } from './players';

export const theme: Theme = {
  font: fontsOf(700),
  // This landscape was computed from noise. Any JPEG, PNG or WebP file can take its place.
  photo: loadImage(readFileSync(new URL('dusk.jpg', import.meta.url))),
};

export const players = samplePlayers(rgba().render);
