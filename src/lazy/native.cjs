// native.ts as it is shipped. The paths are those of files in dist.
exports.filename = typeof __filename === 'string' ? __filename : undefined;
exports.fontPath = () => `${__dirname}/../DejaVuSansMono.ttf`;
exports.resvg = () => require('@resvg/resvg-js');
exports.fontEngine = () => require('../font-engine.cjs').engine;
