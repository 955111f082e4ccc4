// A device's pad as a link to some server. Such links are a stored format.
import type { PadCopy } from "../../backend";
import { pack, unpack } from "../../shared/packing";

const NEARBY = /^([^.]+|[\d.]+|\[.*\]|.*\.(local|lan|home|internal|localhost|home\.arpa))$/;

/** Packs a pad into a path. It refuses a pad that is too large for a server to unpack. */
export async function pathFor(copy: PadCopy): Promise<string> {
  const packed = await pack(copy);
  await unpack(packed, "pad.send.too_large");
  return `/pad/sent#${packed}`;
}

/** Reads an address as people type it. A computer nearby seldom has HTTPS, so it gets HTTP. */
export function originOf(typed: string): string | undefined {
  const [, scheme, rest = ""] = /^(?:(https?):?\/+)?(.*)$/is.exec(typed.trim()) ?? [];
  if (/^[^/?#]*[\s@]|^\w+:\//.test(rest)) return undefined;
  try {
    const { hostname, port } = new URL(`http://${rest}`);
    const isPlain = NEARBY.test(hostname) && port !== "443";
    return new URL(`${scheme ?? (isPlain ? "http" : "https")}://${rest}`).origin;
  } catch {
    return undefined;
  }
}
