// The worker's side of client.js: one message asks for one call of a Python function.

import { boot } from "./boot.js";

// Both ways as JSON text, so that no proxy of a Python or JavaScript object is left behind.
const CALL = `
import json, pkgutil
lambda name, request: json.dumps(pkgutil.resolve_name(name)(json.loads(request)))
`;

/** @param {number} loaded */
const onProgress = (loaded) => postMessage({ loaded });

/** @param {string} runtime */
async function start(runtime) {
  const { pyodide, loadMatplotlib } = await boot(runtime, onProgress);
  /** @type {(name: string, request: string) => string} */
  const call = pyodide.runPython(CALL);
  return { call, loadMatplotlib };
}

/** @type {Awaited<ReturnType<typeof start>> | undefined} */
let python;
let hasMatplotlib = false;

self.onmessage = async ({ data: { runtime, name, request, matplotlib } }) => {
  try {
    python ??= await start(runtime);
    if (matplotlib && !hasMatplotlib) {
      await python.loadMatplotlib(onProgress);
      hasMatplotlib = true;
    }
    postMessage({ running: true });
    postMessage({ answer: JSON.parse(python.call(name, JSON.stringify(request))) });
  } catch (error) {
    postMessage({ error: String(error).trim().split("\n").at(-1) });
  }
};
