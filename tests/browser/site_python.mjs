// Runs a Python script in the built site's own Python, with its trimmed libraries, under Node.
// Usage: node site_python.mjs SITE FOLDER. The script is FOLDER/script.py, and runs in that folder.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [site, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(site, "runtime/pyodide.mjs")));
const python = await loadPyodide();
// Node would take a file that ends in .js for an old-style script.
const loops = await import(`data:text/javascript;base64,${readFileSync(join(site, "page/pixel_loops.js"), "base64")}`);
python.registerJsModule("pixel_loops", { ...loops });
python.mountNodeFS("/runtime", join(site, "runtime"));
python.mountNodeFS("/work", folder);
python.runPython(`
import io, os, pathlib, sys, zipfile
from compression import zstd
for archive in pathlib.Path("/runtime").glob("*.zst"):
    zipfile.ZipFile(io.BytesIO(zstd.decompress(archive.read_bytes()))).extractall("/packages")
sys.path.append("/packages")
os.chdir("/work")
`);
python.runPython(readFileSync(join(folder, "script.py"), "utf8"));
