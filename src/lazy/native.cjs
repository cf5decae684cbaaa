// native.ts as it is shipped. The paths are those of files in dist.
exports.filename = typeof __filename === 'string' ? __filename : undefined;
// Next.js cannot bundle native code. It drops this branch where it bundles, but traces it.
exports.resvg = () =>
  process.env.NEXT_RUNTIME || !exports.filename ? undefined : require('@resvg/resvg-js');
exports.fontEngine = () => require('../font-engine.cjs').engine;
