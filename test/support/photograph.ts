import { randomFrom } from '../bench/scenes';

/**
 * Opaque RGBA pixels with a photograph's statistics: clouds of light and colour at every scale, with
 * edges where they pass a level, under a sensor's grain.
 */
export function photograph(width: number, height: number, seed = 1) {
  const random = randomFrom(seed);
  const lattice = Float32Array.from({ length: 256 * 256 }, () => random() - 0.5);
  const corner = (x: number, y: number) => lattice[((y & 255) << 8) | (x & 255)];
  function noise(x: number, y: number) {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const along = (row: number) =>
      corner(left, row) + (corner(left + 1, row) - corner(left, row)) * (x - left);
    return along(top) + (along(top + 1) - along(top)) * (y - top);
  }
  function clouds(x: number, y: number, finest: number) {
    let sum = 0;
    for (let size = 200; size >= finest; size /= 2.3) {
      sum += noise(x / size + size, y / size) * (size / 200) ** 0.4;
    }
    return sum;
  }
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const shade = clouds(x, y, 1);
      const light = 110 + 115 * shade + (shade > 0.05 ? 35 : 0) + 4 * (random() - 0.5);
      const [warm, green] = [clouds(x + 3000, y, 5), clouds(x, y + 3000, 5)];
      data[at] = light + 70 * warm + 2 * random();
      data[at + 1] = light + 30 * green + 2 * random();
      data[at + 2] = light - 70 * warm + 2 * random();
    }
  }
  return { width, height, data };
}
