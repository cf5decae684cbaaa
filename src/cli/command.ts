import { version } from '../../package.json';
import { show } from '../check/expect';
import { BAD_INPUT, BAD_USAGE, failureOf, misuse } from './failure';
import { HELP, PLAY_HELP, RENDER_HELP } from './help';
import { print, tell, type Host } from './host';
import { Interrupted } from './signals';

/** Each is loaded only when it is asked for, to keep the start short. */
const COMMANDS = {
  render: { help: RENDER_HELP, load: async () => (await import('./render/render')).render },
  play: { help: PLAY_HELP, load: async () => (await import('./play/play')).play },
};

async function dispatch(args: readonly string[], host: Host): Promise<number> {
  const [name, ...rest] = args;
  if (name === undefined) {
    host.stderr.write(HELP);
    return BAD_USAGE;
  }
  const topic = name === 'help' ? rest[0] : name;
  const chosen = topic === 'render' || topic === 'play' ? COMMANDS[topic] : undefined;
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (name === 'help' || flags.includes('--help') || flags.includes('-h')) {
    await print(host.stdout, chosen?.help ?? HELP);
  } else if (flags.includes('--version') || flags.includes('-v')) {
    await print(host.stdout, `${version}\n`);
  } else {
    if (!chosen) misuse(`expected render or play, got ${show(name)}; see sceneprint --help`);
    return (await chosen.load())(rest, host);
  }
  return 0;
}

/** Runs `sceneprint` with the given arguments, and returns its exit status. */
export async function command(args: readonly string[], host: Host): Promise<number> {
  // A failed write is reported to its callback. With no listener, its event would end the process.
  for (const stream of [host.stdout, host.stderr]) stream.on('error', () => {});
  try {
    return await dispatch(args, host);
  } catch (error) {
    if (error instanceof Interrupted) return error.status;
    const { message, facts } = failureOf(error);
    tell(host, message, facts.detail);
    return facts.status ?? BAD_INPUT;
  }
}
