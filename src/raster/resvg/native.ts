// resvg on Node, through its native binary.
import type { Resvg, ResvgRenderOptions } from '@resvg/resvg-js';
import { SceneprintError } from '../../check/error';
import { NO_FONTS, type Fonts } from '../fonts/fonts';
import { createWorkspace, type Workspace } from '../workspace';
import { checkFonts } from './native/font-files';
import { HelperThread, type Job } from './native/helper-thread';
import { requireHere } from './native/require';
import { shippedFont } from './native/shipped-font';

const PACKAGE = '@resvg/resvg-js';

/**
 * resvg frees a call's memory only when its thread's event loop turns, which in a synchronous loop
 * is never. So a thread is left this many bytes at most, and then a fresh one takes over.
 */
const MOST_HELD = 32 << 20;

let loaded: typeof Resvg | undefined;
/** An estimate of the bytes that resvg holds on the thread now in use. */
let held = 0;
let helper: HelperThread | undefined;

function load(): typeof Resvg {
  try {
    return (requireHere()(PACKAGE) as { Resvg: typeof Resvg }).Resvg;
  } catch (cause) {
    const message =
      `${PACKAGE} could not be loaded for ${process.platform}-${process.arch}: run ` +
      `"npm install ${PACKAGE} --include=optional" on this machine to get its binary`;
    throw new SceneprintError('RASTERIZER_FAILED', message, { cause });
  }
}

function onLoopTurn(): void {
  helper?.stop();
  helper = undefined;
  held = 0;
}

/** The thread for a job that will leave `bytes` behind; undefined for this one. */
function threadFor(bytes: number): HelperThread | undefined {
  if (held === 0) setImmediate(onLoopTurn).unref();
  if (held > MOST_HELD) {
    helper?.stop();
    helper = HelperThread.start(requireHere().resolve(PACKAGE));
    held = 0;
  }
  held += bytes;
  return helper;
}

function run(svg: string, fonts: Fonts, pixels: number): Uint8Array | number {
  const Parsed = (loaded ??= load());
  const hasText = svg.includes('<text');
  // The user's files are checked again, for one may have gone since, and resvg would not say so.
  const fontFiles = hasText ? [shippedFont(), ...checkFonts(fonts.files).files] : [];
  // One unknown key makes resvg drop all its options, and read the system's fonts.
  const options: ResvgRenderOptions = {
    font: { loadSystemFonts: false, fontFiles },
    logLevel: 'off',
  };
  const job: Job = { svg, options, draws: pixels > 0 };
  try {
    const thread = threadFor(4096 + 12 * pixels + svg.length * (hasText ? 24 : 8));
    if (thread) return thread.run(job);
    const tree = new Parsed(svg, options);
    return job.draws ? tree.render().pixels : (tree.getBBox()?.x ?? 0);
  } catch (cause) {
    if (helper) held = Infinity; // It may have stopped, so the next job gets another.
    throw new SceneprintError('RASTERIZER_FAILED', `resvg failed: ${String(cause)}`, { cause });
  }
}

function loadFonts(option: unknown): Fonts {
  const fonts = checkFonts(option);
  return { ...fonts, inkStart: (svg) => run(svg, fonts, 0) as number };
}

let workspace: Workspace | undefined;

/** The workspace that `sceneprint/png` and `sceneprint/animate` share within one thread. */
export const nodeWorkspace = (): Workspace =>
  (workspace ??= createWorkspace({
    rasterizer: { draw: (svg, pixels, fonts = NO_FONTS) => run(svg, fonts, pixels) as Uint8Array },
    loadFonts,
  }));
