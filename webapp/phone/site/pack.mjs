// This script calls a function of packing.py inside Pyodide.
// Usage: node pack.mjs PYODIDE_FOLDER FUNCTION PATH...

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, functionName, ...paths] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
// With no debug ranges, bytecode keeps its line numbers and drops its columns, which makes it smaller.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });

// Python sees each path under a name that tells nothing of this computer.
const mounted = paths.map((path, index) => {
  python.mountNodeFS(`/given/${index}`, dirname(path));
  return `/given/${index}/${basename(path)}`;
});
python.runPython(readFileSync(new URL("packing.py", import.meta.url), "utf8"));
python.globals.get(functionName)(...mounted);
