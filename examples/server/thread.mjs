// A thread does not inherit tsx, which lets this example run as TypeScript. Compiled code needs no such file.
import { register } from 'tsx/esm/api';

register();
export default (await import('./pictures.ts')).default;
