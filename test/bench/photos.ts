// Loading a photograph of 12 megapixels, and an avatar in each format, against sharp.
import { execFileSync } from 'node:child_process';
import { loadImage } from 'sceneprint/image';
import sharp, { type Sharp } from 'sharp';
import { race, report } from './race';

/** Coloured grain at a quarter of the size, enlarged. As a JPEG it is as large as a phone's photo. */
async function photograph(width: number, height: number): Promise<Sharp> {
  const noise = { type: 'gaussian', mean: 128, sigma: 30 } as const;
  const size = { width: width / 4, height: height / 4, channels: 3 } as const;
  const grain = await sharp({ create: { ...size, background: 'grey', noise } })
    .raw()
    .toBuffer();
  return sharp(grain, { raw: size }).resize(width, height);
}

const RUNNERS = [
  { name: 'sceneprint', run: (file: Buffer) => loadImage(file).data as Uint8Array },
  { name: 'sharp', run: (file: Buffer) => sharp(file).rotate().ensureAlpha().raw().toBuffer() },
];

/** The peak memory of a whole process that loads the file. */
function megabytes(file: Buffer): string {
  const program = `require('sceneprint/image').loadImage(require('node:fs').readFileSync(0));
    console.log(Math.round(process.resourceUsage().maxRSS / 1024));`;
  // A process inherits its parent's peak, so a shell stands between the two.
  const command = ['-c', '"$0" -e "$1"; true', process.execPath, program];
  return execFileSync('sh', command, { input: file }).toString().trim();
}

export async function photos(): Promise<void> {
  sharp.cache(false);
  const photo = (await photograph(4000, 3000)).jpeg({ quality: 90 });
  const files = {
    '12 MP JPEG': await photo.toBuffer(),
    '12 MP JPEG, turned and in Display P3': await photo
      .withMetadata({ orientation: 6 })
      .withIccProfile('p3')
      .toBuffer(),
  };
  for (const [title, file] of Object.entries(files)) {
    report(title, await race(RUNNERS, () => [file]));
    console.log(`  peak of our process: ${megabytes(file)} MB`);
  }
  for (const format of ['png', 'jpeg', 'webp', 'gif'] as const) {
    const file = await (await photograph(256, 256)).toFormat(format).toBuffer();
    report(`256 px ${format}`, await race(RUNNERS, () => Array(20).fill(file)));
  }
}
