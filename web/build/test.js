// Runs the unit tests, bundled first because Node 20 does not read TypeScript.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";

const outdir = mkdtempSync(join(tmpdir(), "barbu-web-"));
const entryPoints = ["test/*.test.ts"];
buildSync({ entryPoints, outdir, bundle: true, platform: "node", logLevel: "error" });
const files = readdirSync(outdir).map((name) => join(outdir, name));
const run = spawnSync(process.execPath, ["--test", "--test-reporter=dot", ...files], {
  stdio: "inherit",
});
rmSync(outdir, { recursive: true });
process.exit(run.status ?? 1);
