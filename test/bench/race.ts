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

export const ROUNDS = Number(process.env.ROUNDS ?? 7);

export const median = (values: readonly number[]) =>
  [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * Milliseconds and bytes a job for each runner: the median of rounds in which the runners take
 * turns, after one round to warm up. `jobsFor` gives each round jobs that no round had before.
 */
export async function race<Job>(
  runners: readonly Runner<Job>[],
  jobsFor: (round: number) => readonly Job[],
): Promise<Result[]> {
  const laps = runners.map(() => ({ ms: [] as number[], bytes: [] as number[] }));
  for (let round = 0; round <= ROUNDS; round++) {
    const jobs = jobsFor(round);
    for (let turn = 0; turn < runners.length; turn++) {
      const index = (turn + round) % runners.length;
      // Lets native libraries free what the last runner left, outside anyone's time.
      globalThis.gc?.();
      await new Promise(setImmediate);
      let bytes = 0;
      const start = performance.now();
      for (const job of jobs) {
        const file = runners[index].run(job);
        bytes += (file instanceof Promise ? await file : file).length;
      }
      if (round === 0) continue;
      laps[index].ms.push((performance.now() - start) / jobs.length);
      laps[index].bytes.push(bytes / jobs.length);
    }
  }
  return runners.map(({ name, lossy = false }, i) => ({
    name,
    lossy,
    ms: median(laps[i].ms),
    bytes: median(laps[i].bytes),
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
