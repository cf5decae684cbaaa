/** The bytes of a typed array or an ArrayBuffer, even one from another realm, as under Jest. */
export function bytesOf(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) {
    return value.byteLength === 0
      ? new Uint8Array()
      : new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (!/ArrayBuffer]$/.test(Object.prototype.toString.call(value))) return undefined;
  // A buffer that was handed to a worker is empty, and can no longer be viewed.
  return (value as ArrayBuffer).byteLength === 0
    ? new Uint8Array()
    : new Uint8Array(value as ArrayBuffer);
}
