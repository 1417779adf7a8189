// Calls Python in a worker, so that no program can freeze the page. One call runs at a time.

import { t } from "../words.js";

/**
 * @typedef {object} Options
 * @property {(share: number) => void} [onProgress] called with 0 to 1 while files download
 * @property {() => void} [onRunning] called when all is loaded and the function starts
 * @property {boolean} [matplotlib] whether to load matplotlib first
 * @property {AbortSignal} [signal] ends the call, and with it all that Python remembers
 * @property {number} [seconds] when to give up on a call that has not ended; may be Infinity
 */

/** @type {Worker | null} */
let worker = null;

/** Settles when every call made so far is over. @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {object} message
 * @param {Options} options
 */
function exchange(message, { onProgress, onRunning, signal, seconds = 30 }) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const mine = worker;
  let timer = 0;
  return new Promise((resolve, reject) => {
    const finish = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    };
    /** @param {string} reason */
    const abandon = (reason) => {
      finish();
      mine.terminate();
      worker = null;
      reject(new Error(reason));
    };
    const stop = () => abandon(t("Stopped."));
    const giveUp = () =>
      abandon(t("Stopped after {} seconds. Is there a loop that never ends?", seconds));
    /** @param {string} reason */
    const fail = (reason) => abandon(t("Python could not run ({}). Please try again.", reason));
    signal?.addEventListener("abort", stop);
    mine.onerror = (event) => fail(event.message ?? "worker.js");
    mine.onmessage = ({ data }) => {
      if ("loaded" in data) onProgress?.(data.loaded);
      else if ("error" in data) fail(data.error);
      else if ("running" in data) {
        if (seconds < Infinity) timer = setTimeout(giveUp, seconds * 1000);
        onRunning?.();
      } else {
        finish();
        resolve(data.answer);
      }
    };
    mine.postMessage(message);
  });
}

/**
 * @param {string} runtimeUrl an element's `data-runtime`: the address of the list of files
 * @param {string} name such as "mlsteps.some.module.function", which takes and returns a dict
 * @param {object} request anything that JSON can hold
 * @param {Options} [options]
 * @returns {Promise<any>} rejects with an Error whose message is for the reader
 */
export function callPython(runtimeUrl, name, request, options = {}) {
  const { signal, matplotlib = false } = options;
  const message = { runtime: new URL(runtimeUrl, location.href).href, name, request, matplotlib };
  return new Promise((resolve, reject) => {
    // A call that is still waiting its turn is dropped at once, and disturbs no other.
    const drop = () => reject(new Error(t("Stopped.")));
    signal?.addEventListener("abort", drop, { once: true });
    queue = queue.then(() =>
      signal?.aborted ? drop() : exchange(message, options).then(resolve, reject),
    );
  });
}
