// Runs warm_up.py in the Pyodide of the current folder, on the packages in in.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
  // The same bytes at each build, and without the columns of code, which compress badly.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  pyodide.FS.writeFile("/in.zip", readFileSync("in.zip"));
  pyodide.runPython(readFileSync(new URL("warm_up.py", import.meta.url), "utf8"));
  writeFileSync("out.zip", pyodide.FS.readFile("/out.zip"));
} catch (error) {
  console.error(String(error)); // left to itself, Node would print a megabyte of source
  process.exit(1);
}
