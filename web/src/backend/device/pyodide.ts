// Starts Python, in a worker, from files that the page has fetched.
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import { siteUrl } from "../../site";

/** Pyodide's script, its WebAssembly, the standard library and Barbu. */
export type Archives = [Blob, Blob, Blob, Blob];

const PACKAGES = "/lib/python3.14/site-packages";
const NO_PACKAGES = JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} });
const SNAPSHOT_PARTS = 5;

export const unpacked = (archive: Blob): Promise<Blob> =>
  new Response(archive.stream().pipeThrough(new DecompressionStream("gzip"))).blob();

/** It gives a snapshot for next time: the parts' sizes, the archives unpacked, and the memory. */
export async function startAfresh(archives: Archives): Promise<[PyodideAPI, Blob]> {
  const files = (await Promise.all(archives.map(unpacked))) as Archives;
  const python = await start(files);
  python.runPython("import barbu.device.workers");
  const parts = [...files, new Blob([python.makeMemorySnapshot() as Uint8Array<ArrayBuffer>])];
  return [python, new Blob([Uint32Array.from(parts, ({ size }) => size), ...parts])];
}

export async function startFrom(snapshot: Blob): Promise<PyodideAPI> {
  let end = SNAPSHOT_PARTS * Uint32Array.BYTES_PER_ELEMENT;
  const parts = [...new Uint32Array(await snapshot.slice(0, end).arrayBuffer())].map((size) => {
    end += size;
    return snapshot.slice(end - size, end);
  });
  const memory = parts.pop()?.arrayBuffer();
  return start(parts as Archives, memory);
}

async function start([script, wasm, library, barbu]: Archives, memory?: Promise<ArrayBuffer>) {
  // Pyodide takes these two by address only. Nothing else in this worker needs the network.
  const asWasm = { headers: { "Content-Type": "application/wasm" } };
  self.fetch = async (url) =>
    `${url}`.endsWith(".wasm") ? new Response(wasm, asWasm) : new Response(library);
  const loader = import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  const python = await loadPyodide({
    indexURL: siteUrl(""),
    lockFileContents: NO_PACKAGES,
    env: { PYTHONOPTIMIZE: "2" }, // its library has no docstrings
    enableRunUntilComplete: false, // it slows every step of the event loop
    createPyodideModule: async (settings) => (await loader).default(settings),
    _loadSnapshot: memory,
    _makeSnapshot: !memory,
  });
  if (memory) structuredClone(null, { transfer: [await memory] }); // Pyodide would hold on to it
  await install(python, barbu);
  return python;
}

/** Python's memory holds no files, so this is done at every start. */
export async function install({ FS }: PyodideAPI, zip: Blob): Promise<void> {
  for (const [name, content] of Object.entries(
    unzipSync(new Uint8Array(await zip.arrayBuffer())),
  )) {
    FS.mkdirTree(`${PACKAGES}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${PACKAGES}/${name}`, content, { canOwn: true });
  }
}
