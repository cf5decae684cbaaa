import { number, printable, show, type Fields } from '../../check/expect';
import { GAME_NAMES, gameNamed, SHIPPED_GAMES } from '../../games/catalog';
import type { GameDescription } from '../../games/description';
import { isTick, type Replay } from '../../games/game';
import { stringifyReplay } from '../../games/replay';
import { failureAt, inFile, misuse, refuse } from '../failure';
import { destination, fileSet } from '../files/destination';
import { readText, STANDARD } from '../files/read';
import { flagValues, numeric, parseFlags, type Parsed } from '../flags';
import { print, type Host } from '../host';
import { quitsOnQ } from './keys';
import { session } from './session';

export const FLAGS = {
  module: { type: 'string' },
  seed: { type: 'string' },
  record: { type: 'string' },
  computer: { type: 'boolean' },
  maze: { type: 'string' },
} as const;

type Flags = Parsed<typeof FLAGS>['values'];

/** The flags that set an option of one shipped game, each with the name of that option. */
const OPTION_FLAGS = [
  ['computer', 'computer'],
  ['maze', 'rows'],
] as const;

async function describeGame(name: string, flags: Flags): Promise<GameDescription> {
  const shipped = gameNamed(name);
  if (flags.module && name)
    misuse(`give --module or the name of a game, not both; got ${show(name)}`);
  if (!flags.module && !shipped) {
    misuse(
      `play needs one of ${GAME_NAMES.join(', ')}, or --module${name && `; got ${show(name)}`}`,
    );
  }
  for (const [flag, option] of OPTION_FLAGS) {
    const owner = SHIPPED_GAMES.find(({ format }) => format.option?.name === option);
    if (flags[flag] && owner !== shipped) misuse(`--${flag} applies only to ${owner?.name}`);
  }
  return shipped ?? (await import('../module/describe')).describeModule(flags.module as string);
}

async function settingsOf(host: Host, { computer, maze }: Flags): Promise<Fields> {
  return { computer, rows: maze && (await readText(host, maze)) };
}

function checkTerminal({ stdin, stdout, env }: Host): void {
  if (!stdin.isTTY) refuse('play needs a terminal, and standard input is not a terminal');
  if (!stdout.isTTY) refuse('play needs a terminal, and standard output is not a terminal');
  if (env.TERM === 'dumb') refuse('play needs a terminal that can move its cursor; TERM is dumb');
}

/** `sceneprint play`. Returns the exit status. */
export async function play(args: readonly string[], host: Host): Promise<number> {
  const { values: flags, positionals } = parseFlags(args, FLAGS);
  const { record, maze, module } = flags;
  if (record === STANDARD || maze === STANDARD) misuse('play needs the terminal; name a file');
  const seed = flagValues(() => (flags.seed ? number(numeric(flags.seed), 'seed') : undefined));
  const { name, create, keyHints, terminalPixel } = await describeGame(
    positionals.join(' '),
    flags,
  );
  const game = await inFile(maze ?? 'play', async () => create(await settingsOf(host, flags)));
  const inputs = fileSet(host, [maze, module]);
  const write = record && (await inFile(record, () => destination(host, record, inputs)));
  checkTerminal(host);

  const hints = [quitsOnQ(game.keys ?? {}) ? 'Q quit' : 'Esc quit', ...keyHints(game)];
  let played!: Replay;
  const ending = await session(
    host,
    game,
    { seed, pixel: terminalPixel, hints },
    async (replay) => {
      played = replay;
      if (record && write) await inFile(record, () => write(stringifyReplay(replay, game)));
    },
  );
  if ('error' in ending) {
    const turn = played.actions.filter(isTick).length;
    throw failureAt(`turn ${turn} with --seed ${played.seed}`, ending.error);
  }
  const summary = `Played ${name} with --seed ${played.seed}${record ? `, recorded in ${record}` : ''}`;
  if (ending.status === 0) await print(host.stdout, `${printable(summary)}\n`);
  return ending.status;
}
