import { existsSync } from "node:fs";

/** The Python that is building the package, or else the checkout's own. */
export const python =
  process.env.BARBU_PYTHON ??
  ["../.venv/bin/python", "../.venv/Scripts/python.exe"].find(existsSync) ??
  "python";
