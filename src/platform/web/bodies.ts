// Long bodies, in the forms that cost workerd least.

/** Below this, a copy costs less than a stream. */
const STREAMED_FROM_BYTES = 16 * 1024;

/** An encoder is several times as fast as a Response's own. */
export function utf8(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(text) as Uint8Array<ArrayBuffer>;
}

/**
 * For bytes that are sent many times. A Response copies an array or a Blob, and holds the copy until it is collected, which
 * under load comes to hundreds of megabytes. A stream shares them.
 */
export function shared(bytes: Uint8Array): Uint8Array | ReadableStream {
  if (bytes.length < STREAMED_FROM_BYTES) return bytes;
  return new ReadableStream({
    expectedLength: bytes.length,
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
}
