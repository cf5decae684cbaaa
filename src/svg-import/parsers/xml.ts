// saxes, as a part that loads when the first file is read.
export { SaxesParser } from 'saxes';
