// Loads Pyodide, NumPy and the mlsteps package inside the worker, and matplotlib on demand.

import { filesOf, unwrap } from "./bundle.js";

/** @typedef {(share: number) => void} OnProgress called with 0 to 1 while files download */
/** @typedef {[name: string, facts: [size: number, checksum: number]]} Listed */

const fetchFromSite = fetch.bind(self);

/**
 * @param {string | URL} url
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} onBytes
 */
async function get(url, cache, onBytes = () => {}) {
  const response = await fetchFromSite(url, { cache });
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      onBytes(bytes);
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}

/**
 * Every file is fetched here, to show progress and to make a missing one an error.
 * @param {string} manifest
 * @param {Listed[]} files
 * @param {OnProgress} onProgress
 * @returns {Promise<Record<string, ArrayBuffer>>}
 */
async function download(manifest, files, onProgress) {
  const total = files.reduce((sum, [, [size]]) => sum + size, 0);
  const loaded = files.map(() => 0);
  const fetched = files.map(async ([name, [size, checksum]], i) => {
    /** @param {RequestCache} cache */
    const attempt = async (cache) => {
      const content = await get(new URL(`${name}?v=${checksum}`, manifest), cache, (bytes) => {
        loaded[i] = bytes;
        onProgress(loaded.reduce((sum, each) => sum + each) / total);
      });
      if (content.byteLength !== size) throw new Error(`${name} has the wrong size`);
      return content;
    };
    // The address changes with the content, so a stored copy is good however old it is,
    // unless what was stored is a failure.
    return [name, await attempt("force-cache").catch(() => attempt("reload"))];
  });
  return Object.fromEntries(await Promise.all(fetched));
}

/** @param {ArrayBuffer[]} bundles */
const openAll = async (bundles) => (await Promise.all(bundles.map(unwrap))).flatMap(filesOf);

/**
 * @param {any} pyodide
 * @param {ReturnType<typeof filesOf>} files
 */
function install({ FS, runPython }, files) {
  const packages = runPython("import site; site.getsitepackages()[0]");
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/") + 1)));
  for (const folder of folders) FS.mkdirTree(`${packages}/${folder}`);
  for (const [path, content] of files)
    FS.writeFile(`${packages}/${path}`, content, { canOwn: true });
  runPython("import importlib; importlib.invalidate_caches()");
}

/**
 * @param {string} manifest
 * @param {Record<string, ArrayBuffer>} files
 */
async function startPyodide(manifest, files) {
  const library = unwrap(files["python_stdlib.zip"]);
  self.fetch = async (url) => {
    const name = String(url).split("/").at(-1) ?? "";
    const content = name === "python_stdlib.zip" ? await library : files[name];
    // Whatever types the server gave, a browser insists on this and the next.
    return new Response(content, { headers: { "Content-Type": "application/wasm" } });
  };
  /** @param {string} name */
  const script = (name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const [loader, core] = await Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  return loader.loadPyodide({
    indexURL: new URL(".", manifest).href,
    createPyodideModule: core.default,
  });
}

// Importing makes many objects and no garbage, so the collector is spared looking for any.
const START_MATPLOTLIB = `
import gc
gc.disable()
from lessonkit.browser import stand_ins
stand_ins.install()
import page_figures
gc.freeze()
gc.enable()
`;

/**
 * @param {string} manifest the full address of the runtime's list of files
 * @param {OnProgress} onProgress
 * @returns {Promise<{ pyodide: any, loadMatplotlib: (onProgress: OnProgress) => Promise<void> }>}
 */
export async function boot(manifest, onProgress) {
  /** @type {Listed[]} */
  const listed = Object.entries(await new Response(await get(manifest, "no-cache")).json());
  const forFigures = listed.filter(([name]) => name.startsWith("matplotlib"));
  const forAll = listed.filter((file) => !forFigures.includes(file));
  const files = await download(manifest, forAll, onProgress);
  const { "numpy.zip": numpy, "course.zip": course, ...own } = files;
  const [pyodide, packages] = await Promise.all([
    startPyodide(manifest, own),
    openAll([numpy, course]),
  ]);
  install(pyodide, packages);
  /** @param {OnProgress} onProgress */
  const loadMatplotlib = async (onProgress) => {
    const bundles = await download(manifest, forFigures, onProgress);
    install(pyodide, await openAll(Object.values(bundles)));
    pyodide.runPython(START_MATPLOTLIB, { globals: pyodide.toPy({}) });
  };
  return { pyodide, loadMatplotlib };
}
