// Runs in a Web Worker, and serves the game that its URL names.
import { snake, type Game } from 'sceneprint';
import { serveGame } from 'sceneprint/runtime';
import { repainting } from '../../support/every-node';
import { echo, framebuffer, lever } from './games';

const fail = (value: unknown) => () => {
  throw value;
};

const GAMES: Record<string, () => Game<any, any>> = {
  snake: () => snake,
  echo: () => echo,
  repainting,
  slow: () => framebuffer(50),
  lever: () => lever(50),
  stuck: () => lever(Infinity),
  fast: () => framebuffer(0),
  badView: () => ({ ...snake, view: fail(new RangeError('no view')) }),
  badStart: () => ({ ...snake, newGame: fail('no start') }),
  badState: () => ({ ...echo, newGame: () => [() => {}] }),
  crash: fail(new Error('no game')),
};

const name = location.search.slice(1);
if (name === 'late') setTimeout(() => serveGame(snake), 300);
else serveGame(GAMES[name]());
