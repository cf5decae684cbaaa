// The routes. Each answer depends on its request alone, so any copy of the server can give it.
import express, {
  type ErrorRequestHandler,
  type Express,
  type Request,
  type Response,
} from 'express';
import { SceneprintError, type SizeOptions } from 'sceneprint';
import { SAMPLE } from '../card/sample';
import type { Job, Subject } from './pictures';
import { Unavailable, type Pool } from './pool';

const MAX_SIZE = 1200;
const MAX_CHARACTERS = 300;
const CACHE_FOR_A_DAY = 'public, max-age=86400';

const USAGE = `POST /thumbnail?size=256        a Snake state, as a PNG
POST /battlesnake.png?size=256  the last turn of a Battlesnake file
POST /battlesnake.gif?size=256  every turn of it
GET  /card/42.png               a 1200x630 social card for the seed 42
GET  /2048.png?name=Ada         a 1200x630 share card; it also takes caption and tiles
In place of .png, ask for .jpg or .webp.
`;

function refuse(message: string): never {
  throw new SceneprintError('INVALID_OPTION', message);
}

function wholeNumber(value: unknown, name: string, least: number, most: number): number {
  const number = typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : NaN;
  if (number >= least && number <= most) return number;
  return refuse(`${name}: expected a whole number from ${least} to ${most}`);
}

/** A name or a caption may come from anyone. It becomes shapes, never markup, and is cut to fit. */
function textOf(value: unknown, name: string): string {
  const fits =
    typeof value === 'string' && [...new Intl.Segmenter().segment(value)].length <= MAX_CHARACTERS;
  return fits
    ? value
    : refuse(`${name}: expected one text of at most ${MAX_CHARACTERS} characters`);
}

const tilesOf = (value: unknown): number[] =>
  typeof value === 'string' && /^\d{1,6}(,\d{1,6}){15}$/.test(value)
    ? value.split(',').map(Number)
    : refuse('tiles: expected 16 numbers with commas between');

/** The square that a thumbnail is fitted into. */
function square({ query }: Request): SizeOptions {
  const size = wholeNumber(query.size ?? '256', 'size', 16, MAX_SIZE);
  return { width: size, height: size };
}

/** A job for one picture, in the format that the request's path ends in. */
function still({ params }: Request, subject: Subject, size: SizeOptions = {}): Job {
  const { format = 'png' } = params;
  if (format === 'png' || format === 'jpg' || format === 'webp') return { format, subject, size };
  return refuse('the path must end in .png, .jpg or .webp');
}

/** Bad input is the client's fault and is explained. Anything else is ours, and is only logged. */
const explain: ErrorRequestHandler = (
  error: Error & { status?: number },
  _request,
  response,
  next,
) => {
  if (response.headersSent) {
    next(error);
  } else if (error instanceof Unavailable) {
    response
      .status(503)
      .set('Retry-After', '1')
      .json({ code: 'UNAVAILABLE', error: error.message });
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
const body = { limit: '256kb', type: () => true };
/** A whole game's log takes a few kilobytes a turn. */
const wholeGame = { ...body, limit: '8mb' };

export function createApp(pool: Pool): Express {
  /** Express adds an ETag from the bytes, and answers a GET that already has it with 304. */
  async function send(response: Response, job: Job): Promise<void> {
    const bytes = await pool.draw(job);
    if (response.req.method === 'GET') response.set('Cache-Control', CACHE_FOR_A_DAY);
    response.type(job.format).send(bytes);
  }

  return express()
    .disable('x-powered-by')
    .set('etag', 'strong')
    .get('/', (_request, response) => response.type('text').send(USAGE))
    .post('/thumbnail', express.json(body), (request, response) =>
      send(response, { format: 'png', board: request.body, size: square(request) }),
    )
    .post('/battlesnake.gif', express.text(wholeGame), (request, response) =>
      send(response, { format: 'gif', file: request.body ?? '', size: square(request) }),
    )
    .post('/battlesnake{.:format}', express.text(body), (request, response) => {
      const file: string = request.body ?? '';
      return send(response, still(request, { kind: 'battlesnake', file }, square(request)));
    })
    .get('/card/:seed.:format', (request, response) => {
      const seed = wholeNumber(request.params.seed, 'seed', 0, 2 ** 32 - 1);
      return send(response, still(request, { kind: 'seed', seed }));
    })
    .get('/2048.:format', (request, response) => {
      const { query } = request;
      const name = textOf(query.name ?? SAMPLE.name, 'name');
      const caption = textOf(query.caption ?? SAMPLE.caption, 'caption');
      const tiles = tilesOf(query.tiles ?? SAMPLE.tiles.join());
      return send(response, still(request, { kind: '2048', name, caption, tiles }));
    })
    .use((_request, response) => {
      response.status(404).json({ code: 'NOT_FOUND', error: 'no such route; GET / lists them' });
    })
    .use(explain);
}
