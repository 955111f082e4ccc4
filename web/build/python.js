// Packs Python for the browser: Pyodide, its standard library, and the packages that Barbu needs.
// It takes a while, so the result stays in .cache until this file or Pyodide changes.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join, relative, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { loadPyodide, version } from "pyodide";
import { python } from "./interpreter.js";

const PYODIDE = "node_modules/pyodide";
const PACKAGES = ".cache/packages";
const PACKED = ".cache/packed";
const PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"];
const REQUIREMENTS = [
  "annotated-types==0.8.0",
  "attrs==26.1.0",
  "cattrs==26.2.1",
  "chardet==7.7.0",
  "numpy==2.6.0rc1",
  "typing-extensions==4.16.0",
];

const UNUSED_LIBRARY =
  `_pydatetime _pyio _pyrepl argparse asyncio/windows_events asyncio/windows_utils bdb cmd
  compileall concurrent/futures/process configparser doctest email fileinput ftplib http imaplib
  importlib/metadata logging/config logging/handlers mailbox modulefinder multiprocessing optparse
  pdb pickletools plistlib poplib profile pstats pydoc smtplib socketserver sqlite3 tarfile timeit
  trace unittest urllib/request wave wsgiref xml xmlrpc`.split(/\s+/);
/** All but the code pages of rules/text_files.py, and that of zip files. */
const UNUSED_ENCODINGS = /^encodings\/(cp(?!1250|1252|437)|mac_|iso|euc|gb|big5|shift|koi8)/;
/** Without `ma`, NumPy's `unique` and `median` fail. */
const UNUSED_PACKAGES =
  /^bin\/|^cattr\/|^cattrs\/(preconf|strategies|subclasses)|^numpy\/(f2py|fft|ma|polynomial|testing|_pyinstaller)\/|\/(tests|include|_examples)\/|_tests\.cpython|lapack_lite|recfunctions|\.(pyi|pxd|a|yaml)$/;

/** These, and all that Python imports by itself, go as bytecode: compiling them takes seconds. */
const PRECOMPILED = `annotated_types asyncio base64 cattrs csv dataclasses datetime difflib
  fractions hashlib hmac html json logging pickle random secrets statistics string tomllib
  typing_extensions unicodedata numpy numpy.random`.split(/\s+/);
const NOTE_CODE = `import sys
executed = {}
sys.addaudithook(lambda event, args: event == "exec" and executed.update({args[0].co_filename: args[0]}))`;
const BYTECODE = `import importlib.util, marshal, sitecustomize, ${PRECOMPILED}
from pyodide.ffi import to_js
header = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)
to_js({path: header + marshal.dumps(code) for path, code in sitecustomize.executed.items()})`;

const filesIn = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter((path) => fs.statSync(path).isFile())
      .sort()
      .map((path) => [relative(folder, path).replaceAll(sep, "/"), fs.readFileSync(path)]),
  );

const only = (files, isWanted) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => isWanted(name)));

function installPackages() {
  fs.rmSync(PACKAGES, { recursive: true, force: true });
  const options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile"];
  const foreign = [...PLATFORM, "--only-binary=:all:", "--ignore-requires-python"];
  // The caller's constraints are for its own NumPy.
  const env = { ...process.env, PIP_CONSTRAINT: "" };
  const command = ["-m", "pip", "install", "--target", PACKAGES, ...options, ...foreign];
  execFileSync(python, [...command, ...REQUIREMENTS], { env, stdio: "inherit" });
  for (const name of Object.keys(filesIn(PACKAGES))) {
    if (UNUSED_PACKAGES.test(name) && !name.includes(".dist-info")) fs.rmSync(join(PACKAGES, name));
  }
  return filesIn(PACKAGES);
}

/** By each module's path within the standard library or the packages. */
async function compile(packages) {
  const fsInit = (FS, { sitePackages }) => {
    for (const [name, content] of Object.entries({ ...packages, "sitecustomize.py": NOTE_CODE })) {
      FS.mkdirTree(`${sitePackages}/${name}`.replace(/\/[^/]*$/, ""));
      FS.writeFile(`${sitePackages}/${name}`, content);
    }
  };
  const env = { PYTHONHASHSEED: "0", PYTHONOPTIMIZE: "2" }; // as in the worker: no docstrings
  const compiled = (await loadPyodide({ fsInit, env })).runPython(BYTECODE);
  const within = (path) => path.replace(/.*(\.zip|site-packages)\//, "");
  return new Map(Object.entries(compiled).map(([path, code]) => [within(path), code]));
}

async function pack() {
  const packages = installPackages();
  const bytecode = await compile(packages);
  const zip = (files, level) => {
    const entries = Object.entries(files).map(([name, content]) =>
      bytecode.has(name) ? [`${name}c`, bytecode.get(name)] : [name, content],
    );
    return zipSync(Object.fromEntries(entries), { level, mtime: "2000-01-01" });
  };
  const stdlib = unzipSync(fs.readFileSync(`${PYODIDE}/python_stdlib.zip`));
  const isUnused = (name) =>
    UNUSED_LIBRARY.some((each) => name === `${each}.py` || name.startsWith(`${each}/`));
  const library = {
    ...only(stdlib, (name) => !isUnused(name) && !UNUSED_ENCODINGS.test(name)),
    ...only(packages, (name) => !/^numpy|\.dist-info/.test(name)),
  };
  const archives = {
    loader: fs.readFileSync(`${PYODIDE}/pyodide.asm.mjs`),
    interpreter: fs.readFileSync(`${PYODIDE}/pyodide.asm.wasm`),
    library: zip(library, 6), // it stays a zip in memory, while NumPy is unpacked
    numpy: zip(
      only(packages, (name) => name.startsWith("numpy/")),
      0,
    ),
  };
  for (const [name, content] of Object.entries(archives)) {
    fs.writeFileSync(`${PACKED}/${name}.gz`, gzipSync(content));
  }
  const texts = Object.entries(only(packages, (name) => name.includes(".dist-info/licenses/")));
  const licences = texts.map(([name, text]) => `== ${name} ==\n\n${text}`);
  fs.writeFileSync(`${PACKED}/licences.txt`, [NOTICE, ...licences].join("\n\n"));
}

const NOTICE = `Pyodide ${version} is under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/). Its source is at https://github.com/pyodide/pyodide.
It holds CPython, whose licence is the one given below for typing_extensions.
Changed: unused modules of CPython and NumPy are left out, and others are given as bytecode.`;

const stamp = createHash("sha256")
  .update(version + fs.readFileSync(new URL(import.meta.url)))
  .digest("hex");
if (!fs.existsSync(`${PACKED}/${stamp}`)) {
  fs.rmSync(PACKED, { recursive: true, force: true });
  fs.mkdirSync(PACKED, { recursive: true });
  await pack();
  fs.writeFileSync(`${PACKED}/${stamp}`, "");
}
