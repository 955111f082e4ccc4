// Writes what the app takes from outside web/: generated/gallery.json, which has the files of
// examples/rules, and generated/options.ts, which has Python's options, defaults and version.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { python } from "./interpreter.js";

// The package is not installed yet when its wheel is built, but these modules need no other.
const READ = `import json, pathlib, sys, tomllib
sys.path.insert(0, "../src")
from barbu.bots.court.members import COURT, name_of
from barbu.features.tables.model.portraits import NAMESAKES
from barbu.locales import LANGUAGES
from barbu.rules import limits, options, writer
files = sorted(pathlib.Path("../examples/rules").glob("*.toml"))
tables = {
    name: [{"key": each.key, "values": each.values, "needs": each.needs} for each in table]
    for name, table in vars(options).items()
    if name.endswith("_OPTIONS")
}
print(json.dumps({
    "gallery": {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in files},
    "PLAYER_COUNTS": list(limits.PLAYER_COUNTS),
    "CONTRACT_DEFAULTS": writer.contract_defaults(),
    "COURT": {name: member.card for name, member in COURT.items()},
    "NAMESAKES": NAMESAKES | {name_of(n, lang): COURT[n].card for n in COURT for lang in LANGUAGES},
    "RELEASE": tomllib.loads(pathlib.Path("../pyproject.toml").read_text("utf-8"))["project"]["version"],
    **tables,
}))`;

const { gallery, ...constants } = JSON.parse(execFileSync(python, ["-c", READ]));
if (!Object.keys(gallery).length) throw new Error("the editor's gallery needs examples/rules");
const lines = Object.entries(constants).map(
  ([name, value]) => `export const ${name} = ${JSON.stringify(value)} as const;\n`,
);
mkdirSync("generated", { recursive: true });
writeFileSync("generated/gallery.json", JSON.stringify(gallery));
writeFileSync("generated/options.ts", lines.join(""));
