// The routes. Each answer depends on its request alone, so any copy of the server can give it.
import express, { type ErrorRequestHandler, type Request, type Response } from 'express';
import { SceneprintError, type Board } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { parseGames, view } from 'sceneprint/battlesnake';
import { png, thumbnail } from 'sceneprint/png';
import { cardRoute } from '../card/route';
import { card } from './card';
import { sendGif } from './send-gif';

const BODY_LIMIT = '256kb';
/** A whole game's log takes a few kilobytes a turn. */
const GAME_LIMIT = '8mb';
const MAX_SIZE = 1200;
/** Turns times cells. Turns that look the same give no chunk, so no other request gets in between. */
const MAX_GAME_CELLS = 1_000_000;

const USAGE = `POST /thumbnail?size=256        a Snake state, as a PNG
POST /battlesnake?size=256      the last turn of a Battlesnake file, as a PNG
POST /battlesnake.gif?size=256  every turn of it, as a GIF
GET  /card/42.png               a 1200x630 social card for the seed 42
GET  /2048.png?name=Ada         a 1200x630 share card; it also takes caption and tiles
`;

function wholeNumber(value: unknown, name: string, least: number, most: number): number {
  const number = typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : NaN;
  if (number >= least && number <= most) return number;
  throw new SceneprintError(
    'INVALID_OPTION',
    `${name}: expected a whole number from ${least} to ${most}`,
  );
}

/** The square that a thumbnail is fitted into. */
function square({ query }: Request): { width: number; height: number } {
  const size = wholeNumber(query.size ?? '256', 'size', 16, MAX_SIZE);
  return { width: size, height: size };
}

/** Express adds an ETag from the bytes, and answers a GET that already has it with 304. */
const sendPng = (response: Response, bytes: Buffer) => response.type('png').send(bytes);

/** Bad input is the client's fault and is explained. Anything else is ours, and is only logged. */
const explain: ErrorRequestHandler = (
  error: Error & { status?: number },
  _request,
  response,
  next,
) => {
  if (response.headersSent) {
    next(error);
  } else if (error instanceof SceneprintError && /^(INVALID|UNSUPPORTED|LIMIT)_/.test(error.code)) {
    response.status(400).json({ code: error.code, error: error.message });
  } else if (error.status !== undefined && error.status < 500) {
    response.status(error.status).json({ code: 'INVALID_REQUEST', error: error.message });
  } else {
    console.error(error);
    response.status(500).json({ code: 'INTERNAL', error: 'the picture could not be made' });
  }
};

// Bodies are read whatever their Content-Type, since `curl -d` calls them forms.
const body = { limit: BODY_LIMIT, type: () => true };
const wholeGame = { ...body, limit: GAME_LIMIT };

export const app = express()
  .disable('x-powered-by')
  .set('etag', 'strong')
  .get('/', (_request, response) => response.type('text').send(USAGE))
  .post('/thumbnail', express.json(body), (request, response) => {
    // `thumbnail` checks the board.
    sendPng(response, thumbnail(request.body as Board, square(request)));
  })
  .post('/battlesnake', express.text(body), (request, response) => {
    const [{ frames }] = parseGames(String(request.body ?? ''));
    sendPng(response, png(square(request)).render(view(frames[frames.length - 1])));
  })
  .post('/battlesnake.gif', express.text(wholeGame), (request, response) => {
    const [{ frames }] = parseGames(String(request.body ?? ''));
    if (frames.length * frames[0].width * frames[0].height > MAX_GAME_CELLS) {
      const reason = `its turns have over ${MAX_GAME_CELLS} cells in all`;
      throw new SceneprintError('LIMIT_EXCEEDED', `the game is too long: ${reason}`);
    }
    function* scenes() {
      for (const frame of frames) yield view(frame);
    }
    return sendGif(response, gif(square(request)).stream(scenes()));
  })
  .get('/card/:seed.png', (request, response) => {
    const seed = wholeNumber(request.params.seed, 'seed', 0, 2 ** 32 - 1);
    const bytes = png().render(card(seed));
    sendPng(response.set('Cache-Control', 'public, max-age=86400'), bytes);
  })
  .use(cardRoute)
  .use((_request, response) => {
    response.status(404).json({ code: 'NOT_FOUND', error: 'no such route; GET / lists them' });
  })
  .use(explain);
