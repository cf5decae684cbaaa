// The parsers that read an SVG file, for any host. See README.md in this folder.
import { parseCss } from '../svg-import/parsers/css';
import { SaxesParser } from '../svg-import/parsers/xml';

export const xmlParser = (): typeof SaxesParser => SaxesParser;

export const cssParser = (): typeof parseCss => parseCss;
