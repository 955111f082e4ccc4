// Starts Python, in a worker, from files that the page has fetched.
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import { siteUrl } from "../../site";

export interface PythonFiles {
  loader: Blob;
  interpreter: Blob;
  library: Blob;
  barbu: Blob;
  snapshot?: Blob;
}

const PACKAGES = "/lib/python3.14/site-packages";
const NO_PACKAGES = JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} });

const unpacked = (archive: Blob, init?: ResponseInit) =>
  new Response(archive.stream().pipeThrough(new DecompressionStream("gzip")), init);

async function imported(script: Blob) {
  const text = await unpacked(script, { headers: { "Content-Type": "text/javascript" } }).blob();
  return import(URL.createObjectURL(text));
}

/** Without a snapshot to start from, it gives one for next time. */
export async function startPython(files: PythonFiles): Promise<[PyodideAPI, Blob | undefined]> {
  // Pyodide takes these two by address only. Nothing else in this worker needs the network.
  const wasm = { headers: { "Content-Type": "application/wasm" } };
  self.fetch = async (url) =>
    `${url}`.endsWith(".wasm") ? unpacked(files.interpreter, wasm) : unpacked(files.library);
  const memory = files.snapshot?.arrayBuffer();
  const python = await loadPyodide({
    indexURL: siteUrl(""),
    lockFileContents: NO_PACKAGES,
    env: { PYTHONOPTIMIZE: "2" }, // its library has no docstrings
    createPyodideModule: async (settings) => (await imported(files.loader)).default(settings),
    _loadSnapshot: memory,
    _makeSnapshot: !memory,
  });
  if (memory) structuredClone(null, { transfer: [await memory] }); // Pyodide would hold on to it
  await install(python, files.barbu);
  if (memory) return [python, undefined];
  python.runPython("import barbu.device.workers");
  return [python, new Blob([python.makeMemorySnapshot() as Uint8Array<ArrayBuffer>])];
}

/** A snapshot holds no files, so this is done at every start. */
export async function install({ FS }: PyodideAPI, archive: Blob): Promise<void> {
  const files = unzipSync(new Uint8Array(await unpacked(archive).arrayBuffer()));
  for (const [name, content] of Object.entries(files)) {
    FS.mkdirTree(`${PACKAGES}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${PACKAGES}/${name}`, content, { canOwn: true });
  }
}
