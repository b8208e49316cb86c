// Calls a function of packing.py in Pyodide: node pack.mjs PYODIDE_FOLDER FUNCTION PATH...

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, name, ...paths] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });

// Python sees each path under a name that tells nothing of this computer.
const mounted = paths.map((path, n) => {
  python.mountNodeFS(`/given/${n}`, dirname(path));
  return `/given/${n}/${basename(path)}`;
});
python.runPython(readFileSync(new URL("packing.py", import.meta.url), "utf8"));
python.globals.get(name)(...mounted);
