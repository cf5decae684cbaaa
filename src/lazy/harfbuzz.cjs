// harfbuzz.ts as it is shipped. `imports` in package.json chooses the file for the host.
exports.harfBuzzModules = () => require('#harfbuzz').harfBuzzModules();
