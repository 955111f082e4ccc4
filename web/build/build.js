// Bundles the app into the Python package.
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { writeCourts } from "./courts.js";
import { writeIcons } from "./icons.js";

const OUT = "../src/barbu/server/static";
const ASSETS = `${OUT}/assets`;
// By package. `license` in pyproject.toml must name each one's licence.
const LICENCES = {
  preact: "preact.txt",
  "@preact/signals": "preact-signals.txt",
  "@preact/signals-core": "preact-signals-core.txt",
  "@noble/hashes": "noble-hashes.txt",
  "@fontsource/bitter": "bitter.txt",
  "@fontsource/fraunces": "fraunces.txt",
};
// Never "[name]-[hash]": browsers may hold those addresses for a year, with a wrong content type.
const NAMES = "[name].[hash]";
// As in docs/commands.md. What needs them: toSpliced in Chrome, :has() in Firefox, and
// CompressionStream in Safari.
const BROWSERS = ["chrome110", "firefox121", "safari16.4", "ios16.4"];

await rm(OUT, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/main.tsx"],
  outdir: ASSETS,
  entryNames: NAMES,
  chunkNames: NAMES,
  assetNames: NAMES,
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  charset: "utf8",
  target: BROWSERS,
  loader: { ".woff2": "file" },
});

const [script, { cssBundle }] = Object.entries(metafile.outputs).find(
  ([, output]) => output.entryPoint === "src/main.tsx",
);
const page = await readFile("src/index.html", "utf8");
await writeFile(
  `${OUT}/index.html`,
  page.replace("{script}", basename(script)).replace("{style}", basename(cssBundle)),
);
await writeIcons(ASSETS);
await writeCourts(`${ASSETS}/courts`);
await mkdir(`${ASSETS}/licences`);
const packageOf = (path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [];
for (const name of new Set(Object.keys(metafile.inputs).flatMap(packageOf))) {
  if (!LICENCES[name]) throw new Error(`${name} is bundled, so LICENCES must list it`);
  await copyFile(`node_modules/${name}/LICENSE`, `${ASSETS}/licences/${LICENCES[name]}`);
}
