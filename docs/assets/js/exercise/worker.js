// Loads Pyodide, NumPy and the mlsteps package, then hands requests to mlsteps.tools.check.

/**
 * Fetch every file here, to show progress and to make a missing one an error.
 * @param {string} manifest
 * @returns {Promise<Record<string, string>>} an address in memory for each file
 */
async function download(manifest) {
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
        postMessage({ loaded: loaded / total });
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

/** @param {string} manifest */
async function start(manifest) {
  const files = await download(manifest);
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
  return pyodide.pyimport("mlsteps.tools.check.browser").answer;
}

/** @type {Promise<(request: string) => string> | undefined} */
let python;

self.onmessage = async ({ data: { manifest, request } }) => {
  try {
    python ??= start(manifest);
    const answer = await python;
    postMessage({ running: true });
    postMessage(JSON.parse(answer(JSON.stringify(request))));
  } catch (error) {
    postMessage({ error: String(error).trim().split("\n").at(-1) });
  }
};
