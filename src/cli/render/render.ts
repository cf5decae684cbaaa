import { mkdirSync, statSync } from 'node:fs';
import { ERASE_LINE } from '../../terminal/escape-codes';
import { BAD_INPUT, failureOf, inFile, refuse } from '../failure';
import { checkFolder } from '../files/destination';
import { tell, type Host } from '../host';
import { deferringSignals } from '../signals';
import { converter, jobsFor, type Convert, type Job } from './convert';
import { ANIMATED, extensionOf } from './formats';
import { parseRequest } from './request';

/** Milliseconds between updates. */
const INTERVAL = 100;

interface Progress {
  readonly show: (done: number) => void;
  readonly clear: () => void;
  /** Writes a line that stays, in place of the count. */
  readonly tell: (message: string, detail?: string) => void;
}

/** Shows a count of files on the last line of a terminal. A file or a pipe gets only the messages. */
function progress(host: Host, total: number): Progress {
  const live = host.stderr.isTTY === true && host.env.TERM !== 'dumb';
  let shownAt: number | undefined;
  const clear = (): void => {
    if (shownAt !== undefined) host.stderr.write(ERASE_LINE);
    shownAt = undefined;
  };
  return {
    show: (done) => {
      if (!live || performance.now() - (shownAt ?? -Infinity) < INTERVAL) return;
      host.stderr.write(`${ERASE_LINE}Rendering ${done + 1} of ${total}`);
      shownAt = performance.now();
    },
    clear,
    tell: (message, detail) => {
      clear();
      tell(host, message, detail);
    },
  };
}

/** A `--delay` under this was probably meant as seconds. */
const LIKELY_SECONDS = 5;

/** Renders every file that it can, and returns how many it could not. */
async function batch(
  jobs: readonly Job[],
  convert: Convert,
  line: Progress,
  stopped = (): boolean => false,
): Promise<number> {
  let failed = 0;
  for (const [done, job] of jobs.entries()) {
    if (stopped()) break;
    line.show(done);
    try {
      await convert(job, line.tell);
      const { file, out, namesake } = job;
      if (namesake) line.tell(`${file}: written as ${out}, because ${namesake} has its name`);
    } catch (error) {
      const { message, facts } = failureOf(error);
      line.tell(message, facts.detail);
      failed++;
    }
  }
  return failed;
}

function makeFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) refuse('is a file, not a folder');
  mkdirSync(folder, { recursive: true });
  checkFolder(folder);
}

/** `sceneprint render`. Returns the exit status. */
export async function render(args: readonly string[], host: Host): Promise<number> {
  const request = parseRequest(args, host);
  const { files, out, 'out-dir': outDir, format, module, delay } = request;
  if (delay !== undefined && delay < LIKELY_SECONDS) {
    const loss = format === 'gif' ? ', and a GIF leaves out turns that are so short' : '';
    const meant = Math.round(delay * 1000);
    tell(host, `--delay is in milliseconds${loss}; for ${delay} s, give ${meant}`);
  }
  const convert = await converter(host, request);
  if (outDir === undefined) {
    await convert({ file: files[0], out }, (message) => tell(host, message));
    return 0;
  }
  await inFile(outDir, () => makeFolder(outDir));
  const jobs = jobsFor(files, outDir, extensionOf(format));
  const line = progress(host, jobs.length);
  // An animation or a user's code may run for long, so a signal must be able to kill it at once.
  // Our own stills are so quick that a signal could be lost as one file stops listening for it, so
  // for them we listen throughout.
  const running =
    ANIMATED.includes(format) || module
      ? batch(jobs, convert, line)
      : deferringSignals(host, (stopped) => batch(jobs, convert, line, stopped));
  const failed = await running.finally(line.clear);
  if (host.stderr.isTTY) tell(host, `rendered ${jobs.length - failed} of ${jobs.length}`);
  return failed > 0 ? BAD_INPUT : 0;
}
