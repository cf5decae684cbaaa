// Checks the built types of every entry point against its report in docs/api.
// With --update, writes the reports instead.
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const update = process.argv.includes('--update');
const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const error = { logLevel: 'error' };

function extract(entry, types) {
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: resolve(types),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: {
            strict: true,
            target: 'es2022',
            module: 'nodenext',
            skipLibCheck: true,
          },
          files: [resolve(types)],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: entry === '.' ? 'sceneprint' : entry.slice(2),
        reportFolder: resolve('docs/api'),
        reportTempFolder: resolve('out/api'),
        // An entry's signatures name the root's types. They are part of its contract too.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: error },
        tsdocMessageReporting: { default: error },
        extractorMessageReporting: {
          'ae-forgotten-export': entry === '.' ? error : { logLevel: 'none' },
        },
      },
    },
  });
  return Extractor.invoke(config, { localBuild: update }).succeeded;
}

const entries = Object.entries(exports).filter(([, target]) => target.import);
const failed = entries.filter(([entry, target]) => !extract(entry, target.import.types));
if (failed.length > 0) console.error('If the change is meant, run: npm run api:update');
process.exitCode = failed.length > 0 ? 1 : 0;
