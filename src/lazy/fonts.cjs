// fonts.ts as it is shipped. The paths are those of files in dist.
exports.packedFont = () => require('../packed-font.cjs');
exports.packedGlyphs = () => require('../packed-glyphs.cjs');
exports.packedEmoji = () => require('../packed-emoji.cjs').pages;
exports.inflater = () => require('../inflate.cjs');
