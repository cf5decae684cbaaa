// resvg in a process of its own, for a document that might make it abort or take too long. A thread
// would not do: an abort ends every thread, and native code cannot be interrupted.
import { SceneprintError } from '../../../check/error';
import { printable } from '../../../check/expect';
import { loadResvg, RESVG_OPTIONS, resvgPath } from './binary';

/** The child's whole program. It is a string so that no bundler has a second file to find. */
const program = (path: string): string => `
const path = ${JSON.stringify(path)};
const { Resvg } = process.getBuiltinModule('node:module').createRequire(path)(path);
const svg = process.getBuiltinModule('node:fs').readFileSync(0);
process.stdout.write(new Resvg(svg, ${JSON.stringify(RESVG_OPTIONS)}).render().pixels);`;

function notStarted(cause: unknown): SceneprintError {
  const message =
    `svg: this file is drawn in a child process, which could not be started (${String(cause)}): ` +
    'allow child processes, or use loadRaster from "sceneprint/wasm"';
  return new SceneprintError('RASTERIZER_FAILED', message, { cause });
}

/** Bun needs no such check: `BUN_BE_BUN` makes its executables act as Bun. */
function isSingleExecutable(): boolean {
  const { Deno } = globalThis as { Deno?: { build: { standalone?: boolean } } };
  return Boolean(Deno?.build.standalone || process.getBuiltinModule('node:sea')?.isSea());
}

function run(svg: string, timeout: number) {
  // The executable is then the user's own program, which would only start again.
  if (isSingleExecutable()) throw new Error('a single executable has no runtime to start');
  const { env, execPath, versions } = process;
  const flags = versions.deno ? ['eval'] : ['-e'];
  return process
    .getBuiltinModule('node:child_process')
    .spawnSync(execPath, [...flags, program(resvgPath())], {
      input: svg,
      // Debuggers and loaders are not wanted there, but for the one by which Yarn finds packages.
      env: {
        ...env,
        NODE_OPTIONS: versions.pnp ? env.NODE_OPTIONS : '',
        ELECTRON_RUN_AS_NODE: '1',
        BUN_BE_BUN: '1',
      },
      timeout,
      killSignal: 'SIGKILL',
      maxBuffer: 1 << 30,
      windowsHide: true,
    });
}

/** Draws a document without text as premultiplied RGBA, or gives up after `ms`. */
export function drawInChild(svg: string, ms: number): Uint8Array {
  loadResvg(); // It gives the advice if resvg is missing.
  let result: ReturnType<typeof run>;
  try {
    result = run(svg, ms);
  } catch (cause) {
    throw notStarted(cause);
  }
  const { status, signal, stdout, stderr, error } = result;
  if (status === 0 && !error) return stdout;
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT') {
    const advice = 'simplify the artwork, or load it at a smaller size';
    throw new SceneprintError('LIMIT_EXCEEDED', `svg: the file takes too long to draw: ${advice}`);
  }
  if (!signal && status === null) throw notStarted(error);
  const said = printable(String(stderr).trim().replace(/\s+/g, ' ').slice(0, 300));
  const message = `svg: resvg failed on this file (${said || (signal ?? `exit code ${status}`)})`;
  throw new SceneprintError('RASTERIZER_FAILED', message);
}
