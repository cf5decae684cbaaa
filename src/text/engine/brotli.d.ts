// The inner files of the `brotli` package, which has no types for them.
declare module '*/brotli/dec/streams.js' {
  export const BrotliInput: new (bytes: Uint8Array) => object;
}

declare module '*/brotli/dec/decode.js' {
  export function BrotliDecompress(
    input: object,
    output: { buffer: Uint8Array; write(chunk: Uint8Array, count: number): void },
  ): void;
}
