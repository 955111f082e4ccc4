// Bundles the app into the Python package.
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { writeCourts } from "./courts.js";
import { writeIcons } from "./icons.js";

const OUT = "../src/barbu/server/static";
const ASSETS = `${OUT}/assets`;
const LICENCES = {
  "preact.txt": "node_modules/preact/LICENSE",
  "noble-hashes.txt": "node_modules/@noble/hashes/LICENSE",
  "bitter.txt": "node_modules/@fontsource/bitter/LICENSE",
  "fraunces.txt": "node_modules/@fontsource/fraunces/LICENSE",
};

await rm(OUT, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/main.tsx"],
  outdir: ASSETS,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  charset: "utf8",
  target: ["chrome111", "firefox115", "safari16"],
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
for (const [name, source] of Object.entries(LICENCES)) {
  await copyFile(source, `${ASSETS}/licences/${name}`);
}
