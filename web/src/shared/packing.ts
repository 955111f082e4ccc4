// Packs data into the end of a link. It follows the "#", so it needs no account and no storage.
import { Refusal } from "../backend";

const FORMAT = "1.";
const LONGEST_LINK = 20_000;
const MOST_BYTES = 128 * 1024; // all that the server takes; a link can inflate a thousandfold

const through = (bytes: BlobPart, ...streams: GenericTransformStream[]) =>
  new Response(streams.reduce((all, next) => all.pipeThrough(next), new Blob([bytes]).stream()));

function upTo(most: number): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > most) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
}

export async function pack(data: unknown): Promise<string> {
  const packed = await through(
    JSON.stringify(data),
    new CompressionStream("deflate"),
  ).arrayBuffer();
  const base64 = btoa(String.fromCharCode(...new Uint8Array(packed)));
  return FORMAT + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** `fault` is the code of the refusal, for a link that is damaged or too large. */
export async function unpack(text: string, fault: string): Promise<unknown> {
  try {
    if (!text.startsWith(FORMAT) || text.length > LONGEST_LINK) throw new RangeError();
    const base64 = text.slice(FORMAT.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return await through(bytes, new DecompressionStream("deflate"), upTo(MOST_BYTES)).json();
  } catch {
    throw new Refusal(422, { code: fault, params: {} });
  }
}
