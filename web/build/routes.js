// Writes generated/routes.ts from the `@use_case(...)` declarations in Python. It reads them as
// text, since the server's packages are not installed yet when the wheel is built. `tsc` holds the
// result to the OpenAPI document.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const SOURCE = "../src/barbu";
const DECLARATION = /^@use_case\(\s*"((?!SOCKET)\w+) ([^"]+)"([^)]*)\)\s+async def (\w+)/gm;

const declarations = readdirSync(SOURCE, { recursive: true })
  .filter((path) => path.endsWith(".py"))
  .sort()
  .flatMap((path) => [...readFileSync(`${SOURCE}/${path}`, "utf8").matchAll(DECLARATION)]);

const routes = declarations.map(([, method, path, options, name]) => [
  name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
  {
    route: `${method} /api${path}`,
    ...(options.includes("file=") && { givesFile: true }),
    ...(options.includes('cookie="needed"') && { needsCookie: true }),
    ...(options.includes('runs="device first"') && { isDeviceFirst: true }),
  },
]);

mkdirSync("generated", { recursive: true });
const text = JSON.stringify(Object.fromEntries(routes), null, 1);
writeFileSync("generated/routes.ts", `export default ${text} as const;\n`);
