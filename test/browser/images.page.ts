import { canvas, pixels, type Image } from 'sceneprint';
import { crop, loadImage } from 'sceneprint/image';

const plain = ({ width, height, data }: Image) => ({ width, height, data: Array.from(data) });

/** A file as we decode it, and as the browser does. */
async function decoded(bytes: number[]) {
  const file = Uint8Array.from(bytes);
  const bitmap = await createImageBitmap(new Blob([file]));
  const ctx = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')!;
  ctx.drawImage(bitmap, 0, 0);
  return [loadImage(file), ctx.getImageData(0, 0, bitmap.width, bitmap.height)].map(plain);
}

/** A file drawn twice by `canvas`, `side` pixels square. */
function drawn(bytes: number[], sampling: Image['sampling'], side: number) {
  const image = loadImage(Uint8Array.from(bytes), { sampling });
  const ctx = Object.assign(document.createElement('canvas'), {
    width: side,
    height: side,
  }).getContext('2d')!;
  const view = () => [
    pixels(0, 0, side, side, crop(image, { x: 0, y: 0, w: image.width, h: image.height })),
  ];
  canvas(ctx).render(view());
  canvas(ctx).render(view());
  return plain(ctx.getImageData(0, 0, side, side));
}

Object.assign(window, { images: { decoded, drawn } });
