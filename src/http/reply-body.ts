// A Response copies an array and keeps the copy until it is collected, which adds up under load. A stream shares it.

/** Below this, copying is cheaper than setting up a stream. */
const STREAMED_FROM_BYTES = 16 * 2 ** 10;

type Bytes = Uint8Array<ArrayBuffer>;

const encoded = new WeakMap<ReadableStream, Bytes>();

/** `onSent` is called once the body needs no more memory: it was small, or it has been read or abandoned. */
export function bodyFrom(bytes: Bytes, onSent?: () => void): Bytes | ReadableStream {
  if (bytes.length < STREAMED_FROM_BYTES) {
    onSent?.();
    return bytes;
  }
  const expectedLength = bytes.length;
  if (!onSent)
    return new ReadableStream({
      expectedLength,
      start(controller) {
        controller.enqueue(bytes);
        controller.close();
      },
    });
  // The last byte is asked for only when the rest has been written.
  const parts = [bytes.subarray(0, -1), bytes.subarray(-1)];
  const pull = (controller: ReadableStreamDefaultController): void => {
    controller.enqueue(parts.shift());
    if (parts.length > 0) return;
    controller.close();
    onSent();
  };
  return new ReadableStream({ expectedLength, pull, cancel: onSent }, { highWaterMark: 0 });
}

/** For a long text. An encoder is several times as fast as a Response's own, and `bytesOf` gets the bytes back uncopied. */
export function bodyFromText(text: string): Bytes | ReadableStream {
  const bytes = new TextEncoder().encode(text) as Bytes;
  const body = bodyFrom(bytes);
  if (body instanceof ReadableStream) encoded.set(body, bytes);
  return body;
}

export async function bytesOf(response: Response): Promise<Bytes> {
  return (response.body && encoded.get(response.body)) ?? new Uint8Array(await response.arrayBuffer());
}
