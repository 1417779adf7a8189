// Loads Pyodide, NumPy and the mlsteps package, inside the worker.

/** @typedef {(share: number) => void} OnProgress called with 0 to 1 while files download */

/**
 * Fetch every file here, to show progress and to make a missing one an error.
 * @param {string} manifest
 * @param {OnProgress} onProgress
 * @returns {Promise<Record<string, string>>} an address in memory for each file
 */
async function download(manifest, onProgress) {
  /** @param {string | URL} url */
  const get = async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status} ${response.url}`);
    return response;
  };
  /** @type {[string, [size: number, checksum: number]][]} */
  const files = Object.entries(await (await get(manifest)).json());
  const total = files.reduce((sum, [, [size]]) => sum + size, 0);
  let loaded = 0;
  const fetched = files.map(async ([name, [, checksum]]) => {
    const counter = new TransformStream({
      transform(chunk, onward) {
        loaded += chunk.length;
        onProgress(loaded / total);
        onward.enqueue(chunk);
      },
    });
    const { body } = await get(new URL(`${name}?v=${checksum}`, manifest));
    // Whatever type the server gave, a browser insists on these two.
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    const typed = new Response(body?.pipeThrough(counter), { headers: { "Content-Type": type } });
    return [name, URL.createObjectURL(await typed.blob())];
  });
  return Object.fromEntries(await Promise.all(fetched));
}

/**
 * @param {string} manifest the full address of the runtime's list of files
 * @param {OnProgress} onProgress
 * @returns {Promise<{ pyodide: any, loadMatplotlib: (onProgress: OnProgress) => Promise<void> }>}
 */
export async function boot(manifest, onProgress) {
  const files = await download(manifest, onProgress);
  const fetchInMemory = fetch;
  self.fetch = (url) => fetchInMemory(files[String(url).split("/").at(-1) ?? ""]);
  const pyodide = await (await import(files["pyodide.js"])).loadPyodide({
    indexURL: new URL(".", manifest).href,
    createPyodideModule: (await import(files["pyodide.asm.js"])).default,
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "course.zip"]) {
    pyodide.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip", { extractDir });
  }
  const loadMatplotlib = async () => {
    throw new Error("this site was built without matplotlib");
  };
  return { pyodide, loadMatplotlib };
}
