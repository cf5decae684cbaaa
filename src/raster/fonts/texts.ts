// resvg is never given text: a Text becomes Glyphs first.
export { boxesIn, checkCharacters, glyphsOf } from '../../text/text-nodes';
