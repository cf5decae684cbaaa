/**
 * A kit for those who write interpreters or test games. It works with any test runner.
 *
 * @packageDocumentation
 */

export { checkInterpreter, type CheckOptions, type Problem } from './testing/check';
export type { InkProbe, Probe, Sample } from './testing/sample';
export { samples } from './testing/samples';
export { recorder, spy, type Recorder } from './testing/spy';
