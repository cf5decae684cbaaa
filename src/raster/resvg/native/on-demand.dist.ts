// on-demand.ts as it is built. The paths are those of files in dist. Only CommonJS can be loaded
// synchronously, so the ES modules use these parts of the CommonJS build too.
//
// Each bare `require` is for bundlers and file tracers, which see no other kind. It is reached only
// in a bundle, where the file is not found beside this one. Importing a small CommonJS file of such
// calls would do as well, but would add 3 ms to every start.
/* eslint-disable @typescript-eslint/no-require-imports */
import { SceneprintError } from '../../../check/error';
import { unchanging } from '../../../image/image';
import { find, requireHere } from './modules';
import type * as Source from './on-demand';

declare global {
  interface ImportMeta {
    readonly webpackContext?: (folder: string, options: { regExp: RegExp }) => NodeJS.Require;
  }
}

/** webpack follows no `require` in an ES module, and has this in its place. */
const fromWebpack = (file: string): unknown =>
  import.meta.webpackContext
    ? import.meta.webpackContext('./', {
        regExp: /(load-svg|font-engine)\.cjs$|packed-font\.js$/,
      })(file)
    : undefined;

function beside(file: string): unknown {
  const path = find(file);
  return path ? requireHere()(path) : fromWebpack(file);
}

/** The CommonJS build has its own error class and its own marks on images, so both are made anew. */
export const svgImage: typeof Source.svgImage = (...input) => {
  const part = (beside('./load-svg.cjs') ?? require('./load-svg.cjs')) as typeof Source;
  try {
    return unchanging(part.svgImage(...input));
  } catch (error) {
    const { name, code, message } = error as SceneprintError;
    if (name !== 'SceneprintError' || error instanceof SceneprintError) throw error;
    throw new SceneprintError(code, message, error as Error);
  }
};

export const loadEngine: typeof Source.loadEngine = () => {
  const part: unknown = beside('./font-engine.cjs') ?? require('./font-engine.cjs');
  return (part as { engine: ReturnType<typeof loadEngine> }).engine;
};

/** Only a bundle has lost the font's own file, and a bundler can require an ES module. */
export const loadPackedFont: typeof Source.loadPackedFont = () =>
  ((fromWebpack('./packed-font.js') ?? require('./packed-font.js')) as { default: string }).default;
