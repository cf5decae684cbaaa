import { mkdirSync, statSync } from 'node:fs';
import { about, BAD_INPUT, failureOf, refuse } from '../failure';
import { print, tell, type Host } from '../host';
import { inputName, readText, STANDARD } from '../read';
import { undisturbed } from '../signals';
import { checkFolder, destination, fileSet } from '../write';
import { encoderFor } from './encoder';
import { jobsFor, type Job } from './names';
import { progress } from './progress';
import { parseRequest, type Request } from './request';
import { subjectOf } from './subject';

type Convert = (job: Job, note: (message: string) => void) => Promise<void>;

async function converter(host: Host, request: Request): Promise<Convert> {
  const encode = await encoderFor(host, request).catch((error: unknown) =>
    refuse(failureOf(error).message.replace(/^fonts\[\d+\]/, '--font')),
  );
  const inputs = fileSet(host, [...request.files, ...(request.fonts ?? [])]);
  return async ({ file, out }, note) => {
    const name = inputName(file);
    const target = out === STANDARD ? undefined : await about(out, () => destination(out, inputs));
    const data = await about(name, async () => {
      const text = await readText(host, file);
      return encode(subjectOf(text, request, (message) => note(`${name}: ${message}`)));
    });
    if (!target) return about('standard output', () => print(host, data));
    const write = (): void => target.write(data);
    return about(out, target.streams ? write : () => undisturbed(host, write));
  };
}

/** Renders every file that it can, calling `check` before each. */
async function batch(
  host: Host,
  jobs: readonly Job[],
  convert: Convert,
  check = (): void => {},
): Promise<number> {
  const line = progress(host, jobs.length);
  let failed = 0;
  try {
    for (const [done, job] of jobs.entries()) {
      check();
      line.show(done);
      try {
        await convert(job, line.tell);
        const { file, out, namesake } = job;
        if (namesake) line.tell(`${file}: written as ${out}, because ${namesake} has its name`);
      } catch (error) {
        line.tell(failureOf(error).message);
        failed++;
      }
    }
  } finally {
    line.clear();
  }
  if (host.stderr.isTTY) tell(host, `rendered ${jobs.length - failed} of ${jobs.length}`);
  return failed > 0 ? BAD_INPUT : 0;
}

/** `sceneprint render`. Returns the exit status. */
export async function render(args: readonly string[], host: Host): Promise<number> {
  const request = parseRequest(args, host);
  const { files, out, outDir, format } = request;
  const convert = await converter(host, request);
  if (outDir === undefined) {
    await convert({ file: files[0], out }, (message) => tell(host, message));
    return 0;
  }
  await about(outDir, () => {
    if (statSync(outDir, { throwIfNoEntry: false })?.isFile()) refuse('is a file, not a folder');
    mkdirSync(outDir, { recursive: true });
    checkFolder(outDir);
  });
  const jobs = jobsFor(files, outDir, format);
  // An animation may take long, so a signal must be able to end it in the middle. Stills are quick,
  // and to listen anew for each would cost time and could miss a signal.
  if (format === 'gif' || format === 'apng') return batch(host, jobs, convert);
  return undisturbed(host, (check) => batch(host, jobs, convert, check));
}
