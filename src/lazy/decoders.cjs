// decoders.ts as it is shipped. `imports` in package.json chooses the file for the host.
exports.decoderOf = (format) => require('#decoders').decoderOf(format);
exports.inflater = () => require('../inflate.cjs');
