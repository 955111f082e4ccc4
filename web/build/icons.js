// What a phone needs to put the app on its home screen. The pictures are drawn from icon.svg.
import { readFile, writeFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const FELT = "#0f4a39";
const NIGHT = "#0a2f25";
const SIZES = [180, 192, 512];

export async function writeIcons(folder) {
  await initWasm(readFile("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  const icon = await readFile("src/icon.svg", "utf8");
  await writeFile(`${folder}/icon.svg`, icon);
  // Phones cut their own shape out of it, so the drawing keeps to the middle.
  const padded = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    ${icon.replace("<svg", '<svg x="12" y="12" width="76" height="76"')}</svg>`;
  for (const size of SIZES) {
    const drawing = new Resvg(padded, { background: FELT, fitTo: { mode: "width", value: size } });
    await writeFile(`${folder}/icon-${size}.png`, drawing.render().asPng());
  }
  const icons = SIZES.flatMap((size) =>
    ["any", "maskable"].map((purpose) => ({
      src: `icon-${size}.png`,
      sizes: `${size}x${size}`,
      type: "image/png",
      purpose,
    })),
  );
  const manifest = {
    name: "Barbu",
    start_url: "../", // which is also its id, so that sites under one host are different apps
    scope: "../",
    display: "standalone",
    background_color: NIGHT,
    theme_color: NIGHT,
    icons,
  };
  await writeFile(`${folder}/manifest.json`, JSON.stringify(manifest));
}
