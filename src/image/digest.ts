/** Two 32-bit hashes of a text or of numbers, as letters and digits. */
export function digest(value: string | readonly number[]): string {
  // Adding 0 turns -0 into 0.
  const words =
    typeof value === 'string'
      ? undefined
      : new Int32Array(new Float64Array(value.map((it) => it + 0)).buffer);
  const { length } = words ?? value;
  let [a, b] = [0x811c9dc5, length];
  for (let i = 0; i < length; i++) {
    const word = words ? words[i] : (value as string).charCodeAt(i);
    a = Math.imul(a ^ word, 0x85ebca6b);
    a ^= a >>> 13;
    b = Math.imul(b + word, 0x9e3779b1);
    b ^= b >>> 15;
  }
  return `${(a >>> 0).toString(36)}-${(b >>> 0).toString(36)}`;
}
