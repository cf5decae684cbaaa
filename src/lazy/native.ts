// What the entries for Node load on first use. See README.md in this folder.
import type * as Resvg from '@resvg/resvg-js';
import { createRequire } from 'node:module';
import { engine, type FontEngine } from '../text/engine';

const require = createRequire(import.meta.url);

/** Where this code is. It is undefined in a bundle in ES format, which has no `require` either. */
export const filename: string | undefined = import.meta.url;

/** It is undefined in a bundle that cannot `require` a package. */
export const resvg = (): typeof Resvg | undefined => require('@resvg/resvg-js') as typeof Resvg;

export const fontEngine = (): FontEngine => engine;
