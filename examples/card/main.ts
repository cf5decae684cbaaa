// Writes the share card to out/card, as PNG, SVG and PDF.
import { mkdirSync, writeFileSync } from 'node:fs';
import { svg } from 'sceneprint';
import { png } from 'sceneprint/png';
import { pdf } from '../pdf';
import { avatar, fonts } from './assets';
import { SAMPLE } from './sample';
import { view } from './view';

const card = view({ ...SAMPLE, avatar }, fonts);

mkdirSync('out/card', { recursive: true });
writeFileSync('out/card/card.png', png().render(card));
writeFileSync('out/card/card.svg', svg().render(card));
writeFileSync('out/card/card.pdf', await pdf.render(card));
console.log('Wrote a PNG, an SVG and a PDF to out/card');
