// parsers.ts as it is shipped. The paths are those of files in dist.
exports.xmlParser = () => require('../xml-parser.cjs').SaxesParser;
exports.cssParser = () => require('../css-parser.cjs').parseCss;
