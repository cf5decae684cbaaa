// The share card as a route of the example server. The name and the caption may come from anyone:
// they become shapes, never markup, and what does not fit is cut.
import { Router } from 'express';
import { SceneprintError } from 'sceneprint';
import { png } from 'sceneprint/png';
import { avatar, fonts } from './assets';
import { SAMPLE } from './sample';
import { view } from './view';

const LONGEST_TEXT = 300;

function textOf(value: unknown, name: string): string {
  if (typeof value === 'string' && value.length <= LONGEST_TEXT) return value;
  const message = `${name}: expected one text of at most ${LONGEST_TEXT} characters`;
  throw new SceneprintError('INVALID_OPTION', message);
}

function tilesOf(value: unknown): number[] {
  if (typeof value === 'string' && /^\d{1,6}(,\d{1,6}){15}$/.test(value))
    return value.split(',').map(Number);
  throw new SceneprintError('INVALID_OPTION', 'tiles: expected 16 numbers with commas between');
}

/** GET /2048.png?name=…&caption=…&tiles=2,0,4,… What is left out is taken from the sample. */
export const cardRoute = Router().get('/2048.png', ({ query }, response) => {
  const name = textOf(query.name ?? SAMPLE.name, 'name');
  const caption = textOf(query.caption ?? SAMPLE.caption, 'caption');
  const tiles = tilesOf(query.tiles ?? SAMPLE.tiles.join());
  const bytes = png().render(view({ name, caption, tiles, avatar }, fonts));
  response.type('png').set('Cache-Control', 'public, max-age=86400').send(bytes);
});
