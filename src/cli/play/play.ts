import { number, printable, show } from '../../check/expect';
import { GAME_NAMES, gameNamed, type ShippedGame } from '../../games/catalog';
import { isTick, type AnyGame, type Replay } from '../../games/game';
import { stringifyReplay } from '../../games/replay';
import { failureAt, inFile, misuse, refuse } from '../failure';
import { destination, fileSet } from '../files/destination';
import { readText, STANDARD } from '../files/read';
import { flagValues, numeric, parseFlags, type Parsed } from '../flags';
import { print, type Host } from '../host';
import { keyHints, quitHint } from './keys';
import { session } from './session';

export const FLAGS = {
  module: { type: 'string' },
  seed: { type: 'string' },
  record: { type: 'string' },
  computer: { type: 'boolean' },
  maze: { type: 'string' },
} as const;

type Flags = Parsed<typeof FLAGS>['values'];

/** The most scene units in one pixel of a terminal at which a shipped game is still playable. */
const SHIPPED_PIXEL = 10;

/** The shipped game that is asked for, or undefined for `--module`. */
function chooseGame(name: string, { module, computer, maze }: Flags): ShippedGame | undefined {
  const shipped = gameNamed(name);
  if (module && name) misuse(`give --module or the name of a game, not both; got ${show(name)}`);
  if (!module && !shipped) {
    const got = name && `; got ${show(name)}`;
    misuse(`play needs one of ${GAME_NAMES.join(', ')}, or --module${got}`);
  }
  if (computer && shipped?.name !== 'pong') misuse('--computer applies only to pong');
  if (maze && shipped?.name !== 'maze') misuse('--maze applies only to maze');
  return shipped;
}

async function createGame(host: Host, flags: Flags, shipped?: ShippedGame): Promise<AnyGame> {
  const { module, computer, maze } = flags;
  if (shipped) return shipped.create({ computer, rows: maze && (await readText(host, maze)) });
  const { loadModule } = await import('../module/load');
  return (await loadModule(module as string)).game();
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
  const shipped = chooseGame(positionals.join(' '), flags);
  const game = await inFile(maze ?? 'play', () => createGame(host, flags, shipped));
  const inputs = fileSet(host, [maze, module]);
  const write = record && (await inFile(record, () => destination(host, record, inputs)));
  checkTerminal(host);

  const keys = game.keys ?? {};
  const gameHints = shipped
    ? [...shipped.keyHints(game), 'Space pause', 'R restart']
    : keyHints(keys);
  const options = { seed, pixel: shipped && SHIPPED_PIXEL, hints: [quitHint(keys), ...gameHints] };
  let played!: Replay;
  const ending = await session(host, game, options, async (replay) => {
    played = replay;
    if (record && write) await inFile(record, () => write(stringifyReplay(replay, game)));
  });
  if ('error' in ending) {
    const turn = played.actions.filter(isTick).length;
    throw failureAt(`turn ${turn} with --seed ${played.seed}`, ending.error);
  }
  const summary = `Played ${game.name ?? module} with --seed ${played.seed}${record ? `, recorded in ${record}` : ''}`;
  if (ending.status === 0) await print(host.stdout, `${printable(summary)}\n`);
  return ending.status;
}
