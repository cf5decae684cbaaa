// Minifying keeps the package small and its start quick. Lines stay short, for an uncaught error
// prints its line.
import { transform } from 'esbuild';
import { minify as terser } from 'terser';
import { isLibrary } from './chunks.js';

const LINE = 160;

/** Keeps the names of functions, for stack traces, and the comments that users' bundlers read. */
const ours = (code) =>
  terser(code, {
    parse: { module: true },
    compress: false,
    mangle: { keep_fnames: true, keep_classnames: true },
    format: {
      ascii_only: true,
      max_line_len: LINE,
      preserve_annotations: true,
      comments: /Ignore: true/,
    },
  });

const theirs = (code, format) =>
  transform(code, {
    format: format === 'es' ? 'esm' : format,
    minify: true,
    legalComments: 'none',
    lineLimit: LINE,
  });

export const minify = {
  name: 'minify',
  async renderChunk(code, { modules }, { format }) {
    const libraries = Object.entries(modules).filter(([id]) => isLibrary(id));
    const length = libraries.reduce((sum, [, module]) => sum + module.renderedLength, 0);
    return (await (length > code.length * 0.8 ? theirs : ours)(code, format)).code;
  },
};
