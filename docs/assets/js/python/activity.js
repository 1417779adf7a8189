// What the reader sees while Python works: a status line, a progress bar and Stop.

import { button, element, say, status } from "../dom.js";
import { t } from "../words.js";

const LONG_RUN = 5000; // ms, after which the status points to Stop

/** @type {Map<string, number>} */
const failures = new Map();

/**
 * A browser remembers that an import failed, so a new try needs a new address.
 * @param {string} url
 */
export async function importAfresh(url) {
  const [address, failed] = [new URL(url, location.href), failures.get(url) ?? 0];
  if (failed) address.searchParams.set("try", String(failed));
  try {
    return await import(address.href);
  } catch {
    failures.set(url, failed + 1);
    throw new Error(t("Python could not run ({}). Please try again.", address.pathname));
  }
}

/** @param {string} file a script beside this one, which only a run needs */
export const importLater = (file) => importAfresh(new URL(file, import.meta.url).href);

/**
 * A message's `names` as code.
 * @param {string} message
 */
export const withCode = (message) =>
  message.split(/`([^`\n]+)`/).map((part, odd) => (odd % 2 ? element("code", {}, part) : part));

/**
 * @typedef {object} Job
 * @property {AbortSignal} signal
 * @property {(name: string, request: object, options?: Extras) => Promise<any>} call
 * @typedef {import("./client.js").Options & { doing?: string }} Extras
 */

/**
 * @param {HTMLElement} root has `data-runtime`, and gets `data-state`
 * @param {HTMLElement} controls gets the Stop button
 */
export function activity(root, controls) {
  const node = element("div", { className: "activity" });
  const line = status(node);
  const bar = element("progress", { hidden: true, ariaLabel: t("Loading Python") });
  node.append(bar);
  let stopper = new AbortController();
  let reminder = 0;
  const stop = button(controls, t("Stop"), () => {
    stopper.abort();
    controls.querySelector("button")?.focus();
  });
  Object.assign(stop, { disabled: true }).classList.add("stop");

  /** @type {Job["call"]} */
  async function call(name, request, { doing = t("Running…"), ...options } = {}) {
    const { signal } = stopper;
    const { callPython } = await importLater("client.js");
    /** @param {number} share */
    const onProgress = (share) => {
      bar.hidden = false;
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
      say(line, share < 1 ? t("Downloading Python (once only)…") : t("Starting Python…"));
    };
    const onRunning = () => {
      bar.hidden = true;
      say(line, doing);
      const hint = t("This is taking a while. You can wait, or press Stop.");
      reminder = setTimeout(() => say(line, `${doing} ${hint}`), LONG_RUN);
    };
    const all = { ...options, signal, onProgress, onRunning };
    return callPython(root.dataset.runtime, name, request, all).finally(() =>
      clearTimeout(reminder),
    );
  }

  return {
    node,
    line,
    /** @param {(job: Job) => Promise<boolean>} work resolves to whether all went well */
    async start(work) {
      if (!stop.disabled) return;
      stopper = new AbortController();
      stop.disabled = bar.hidden = false;
      bar.removeAttribute("value");
      line.textContent = document.querySelector("[data-runtime][data-state=running]")
        ? t("Waiting for other code on this page to end, or to be stopped…")
        : t("Starting Python…");
      root.dataset.state = "running";
      const { signal } = stopper;
      const stopped = new Promise((_, reject) => {
        signal.onabort = () => reject(new Error(t("Stopped.")));
      });
      const isDone = await Promise.race([work({ call, signal }), stopped]).catch((error) => {
        line.textContent = error.message;
      });
      stop.disabled = bar.hidden = true;
      root.dataset.state = isDone ? "done" : "failed";
    },
  };
}
