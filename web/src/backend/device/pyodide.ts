// Starts Python, in a worker, from files that the page has fetched.
import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import { siteUrl } from "../../shared/site";
import { refuseWasmGc } from "./wasm-gc";

/** They are Pyodide's script, its WebAssembly, the standard library and Barbu. */
export type Archives = [Blob, Blob, Blob, Blob];

const PACKAGES = "/lib/python3.14/site-packages";
const NO_PACKAGES = JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} });
const SNAPSHOT_PARTS = 5;

type Files = Promise<ArrayBuffer>[];

export const unpacked = (archive: Blob): Promise<ArrayBuffer> =>
  new Response(archive.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** Starts Python, and takes a snapshot: the parts' sizes, the unpacked archives and the memory. */
export async function startAfresh(archives: Archives): Promise<[PyodideAPI, Blob]> {
  const files = archives.map(unpacked);
  const python = await start(files);
  python.runPython("import barbu.device.workers as workers; workers.prepare()");
  const parts = [...(await Promise.all(files)), python.makeMemorySnapshot() as BufferSource];
  return [python, new Blob([Uint32Array.from(parts, (part) => part.byteLength), ...parts])];
}

export async function startFrom(snapshot: Blob): Promise<PyodideAPI> {
  let end = SNAPSHOT_PARTS * Uint32Array.BYTES_PER_ELEMENT;
  const sizes = [...new Uint32Array(await snapshot.slice(0, end).arrayBuffer())];
  return start(
    sizes.map((size) => {
      end += size;
      return snapshot.slice(end - size, end).arrayBuffer();
    }),
  );
}

async function start([script, wasm, library, barbu, memory]: Files): Promise<PyodideAPI> {
  if (!script || !wasm || !barbu) throw new Error("the snapshot is cut short");
  refuseWasmGc();
  const compiled = wasm.then(WebAssembly.compile);
  const loader = script.then(
    (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" }))),
  );
  // Pyodide takes its library and its WebAssembly by address only, and one after the other.
  // Nothing else in this worker needs the network.
  self.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await library : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  await Promise.all([compiled, loader]); // Pyodide would only log a failure, and wait for ever
  const { loadPyodide } = await import("pyodide");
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
  install(python, await barbu);
  return python;
}

/** Unzips packages into Python's files. A snapshot holds none, so this is done at every start. */
export function install({ FS }: PyodideAPI, zip: ArrayBuffer): void {
  for (const [name, content] of Object.entries(unzipSync(new Uint8Array(zip)))) {
    FS.mkdirTree(`${PACKAGES}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${PACKAGES}/${name}`, content, { canOwn: true });
  }
}
