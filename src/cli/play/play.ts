import { number, printable, show } from '../../check/expect';
import { GAME_NAMES, gameNamed, type AnyGame } from '../../games/catalog';
import { stringifyReplay } from '../../games/replay/file';
import { about, failureOf, misuse, refuse } from '../failure';
import { flagValues, numeric, parseFlags } from '../flags';
import { print, type Host } from '../host';
import { readText, STANDARD } from '../read';
import { destination, fileSet } from '../write';
import { quitsOnQ } from './keys';
import { session } from './session';

export const FLAGS = {
  seed: { type: 'string' },
  record: { type: 'string' },
  computer: { type: 'boolean' },
  maze: { type: 'string' },
} as const;

function parseRequest(args: readonly string[]) {
  const { values, positionals } = parseFlags(args, FLAGS);
  const { record, computer, maze } = values;
  const name = GAME_NAMES.find((it) => it === positionals.join(' ').toLowerCase());
  if (!name) {
    const got = positionals.length > 0 ? `, got ${show(positionals.join(' '))}` : '';
    misuse(`play needs one of ${GAME_NAMES.join(', ')}${got}`);
  }
  if (computer && name !== 'pong') misuse('--computer applies only to pong');
  if (maze && name !== 'maze') misuse('--maze applies only to maze');
  if (record === STANDARD || maze === STANDARD) misuse('play needs the terminal; name a file');
  const seed = flagValues(() => (values.seed ? number(numeric(values.seed), 'seed') : undefined));
  return { name, seed, record, computer, maze };
}

/** The keys of a shipped game in words, the way out first. */
function hintsFor({ name = '', options, keys = {} }: AnyGame): string[] {
  const quit = quitsOnQ(keys) ? 'Q quit' : 'Esc quit';
  const steering: Readonly<Record<string, string[]>> = {
    blocks: ['Arrows move', 'Up/Z rotate', 'Enter drop'],
    pong: options?.computer ? ['Q/A or Up/Down move'] : ['Q/A left paddle', 'P/L right paddle'],
  };
  return [quit, ...(steering[name] ?? ['Arrows or WASD steer']), 'Space pause', 'R restart'];
}

function checkTerminal({ stdin, stdout, env }: Host): void {
  if (!stdin.isTTY) refuse('play needs a terminal, and standard input is not a terminal');
  if (!stdout.isTTY) refuse('play needs a terminal, and standard output is not a terminal');
  if (env.TERM === 'dumb') refuse('play needs a terminal that can move its cursor; TERM is dumb');
}

/** `sceneprint play`. Returns the exit status. */
export async function play(args: readonly string[], host: Host): Promise<number> {
  const { name, seed, record, computer, maze } = parseRequest(args);
  const game = maze
    ? await about(maze, async () => gameNamed(name, { rows: await readText(host, maze) }))
    : gameNamed(name, computer ? { computer } : undefined);
  const inputs = fileSet(host, maze ? [maze] : []);
  const file = record ? await about(record, () => destination(record, inputs)) : undefined;
  checkTerminal(host);

  const settings = { seed, pixel: 10, colored: !host.env.NO_COLOR, hints: hintsFor(game) };
  let summary = '';
  const ending = await session(host, game, settings, (replay) => {
    try {
      file?.write(stringifyReplay(replay));
    } catch (error) {
      refuse(`${record}: ${failureOf(error).message}`);
    }
    summary = `Played ${name} with --seed ${replay.seed}${record ? `, recorded in ${record}` : ''}`;
  });
  if ('error' in ending) throw ending.error;
  if (ending.status === 0) await print(host, `${printable(summary)}\n`);
  return ending.status;
}
