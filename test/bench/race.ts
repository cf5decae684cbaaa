/** One way to do a job. It returns the bytes of the file that it made. */
export interface Runner<Job> {
  readonly name: string;
  readonly run: (job: Job) => Uint8Array | Promise<Uint8Array>;
  /** A lossy peer is shown, but not compared with. */
  readonly lossy?: boolean;
}

export interface Result {
  readonly name: string;
  readonly ms: number;
  readonly bytes: number;
  readonly lossy: boolean;
}

export const ROUNDS = Number(process.env.ROUNDS ?? 11);
/** Long enough for V8 to optimise, as it has in a server that is in use. */
const WARM_UP_MS = Number(process.env.WARM_UP_MS ?? 1000);

export const median = (values: readonly number[]) =>
  [...values].sort((a, b) => a - b)[values.length >> 1];

/** Milliseconds and bytes a job. */
async function lap<Job>({ run }: Runner<Job>, jobs: readonly Job[]) {
  // Lets native libraries free what the last lap left, outside anyone's time.
  await new Promise(setImmediate);
  let bytes = 0;
  const start = performance.now();
  for (const job of jobs) {
    const file = run(job);
    bytes += (file instanceof Promise ? await file : file).length;
  }
  return { ms: (performance.now() - start) / jobs.length, bytes: bytes / jobs.length };
}

/**
 * The median lap of each runner, over rounds in which they take turns. Each first warms up for the
 * same time. `jobsFor` gives each round jobs that neither the warm-up nor another round had.
 */
export async function race<Job>(
  runners: readonly Runner<Job>[],
  jobsFor: (round: number) => readonly Job[],
): Promise<Result[]> {
  // All the jobs are made first, so that compiling and collecting for that is in nobody's time.
  const [practice, ...rounds] = Array.from({ length: ROUNDS + 1 }, (_, round) => jobsFor(round));
  for (const runner of runners) {
    for (let spent = 0; spent < WARM_UP_MS;)
      spent += (await lap(runner, practice)).ms * practice.length;
  }
  const laps = runners.map(() => [] as { ms: number; bytes: number }[]);
  for (let round = 1; round <= ROUNDS; round++) {
    const jobs = rounds[round - 1];
    for (let turn = 0; turn < runners.length; turn++) {
      const index = (turn + round) % runners.length;
      laps[index].push(await lap(runners[index], jobs));
    }
  }
  return runners.map(({ name, lossy = false }, i) => ({
    name,
    lossy,
    ms: median(laps[i].map(({ ms }) => ms)),
    bytes: median(laps[i].map(({ bytes }) => bytes)),
  }));
}

/** Prints the results of one race. The first is ours. */
export function report(title: string, [ours, ...others]: readonly Result[]): void {
  const peers = others.filter(({ lossy }) => !lossy);
  const speed = Math.min(...peers.map(({ ms }) => ms)) / ours.ms;
  const size = ours.bytes / Math.min(...peers.map(({ bytes }) => bytes));
  console.log(
    `\n${title}: ${speed.toFixed(1)}× the fastest peer, ${Math.round(size * 100)}% of the smallest`,
  );
  for (const { name, ms, bytes } of [ours, ...others]) {
    const figures = `${ms.toFixed(3).padStart(10)} ms ${String(Math.round(bytes)).padStart(9)} bytes`;
    console.log(`  ${name.padEnd(28)}${figures}`);
  }
}
