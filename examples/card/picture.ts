// Makes the card's picture for the docs, which the package ships, so it is small.
import { writeFileSync } from 'node:fs';
import { png } from 'sceneprint/png';
import { avatar, fonts } from './assets';
import { SAMPLE } from './sample';
import { view } from './view';

const bytes = png({ width: 540 }).render(view({ ...SAMPLE, avatar }, fonts));
writeFileSync(new URL('../../docs/pictures/card.png', import.meta.url), bytes);
console.log(`docs/pictures/card.png: ${bytes.length} bytes`);
