// Run a block after those above it. The other end is mlsteps/tools/page/blocks.py.

import { language, t } from "../words.js";

/** @param {string | URL} url */
async function get(url) {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return response;
  throw new Error(t("Python could not run ({}). Please try again.", String(url)));
}

/**
 * What the build knows of the lesson, with its data files in base 64.
 * @param {string} address
 */
async function fetchLesson(address) {
  const response = await get(address);
  const lesson = await response.json();
  const files = Object.entries(lesson.data).map(async ([name, url]) => {
    const bytes = new Uint8Array(await (await get(new URL(url, response.url))).arrayBuffer());
    lesson.data[name] = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  });
  await Promise.all(files);
  return lesson;
}

/**
 * Python runs one block a call, so that the status can count them.
 * @param {HTMLElement} root
 * @param {{ name: string, code: string }[]} blocks the last is the one to show
 * @param {import("./activity.js").Job} job
 */
async function step(root, blocks, { call }) {
  const address = root.dataset.blocks ?? "";
  let matplotlib = "draws" in root.dataset;
  /** @type {{ wants?: string, next?: number, block?: number }} */
  let answer = {};
  while (answer.block === undefined) {
    matplotlib ||= answer.wants === "matplotlib";
    const lesson = answer.wants === "lesson" ? await fetchLesson(address) : null;
    const [place, above] = [(answer.next ?? blocks.length) + 1, blocks.length - 1];
    const doing =
      place <= above ? t("Running the blocks above: {} of {}…", place, above) : undefined;
    const request = { address, lesson, blocks, language, matplotlib };
    const options = { matplotlib, doing, seconds: Infinity }; // the reader has Stop
    answer = await call("mlsteps.tools.page.blocks.run", request, options);
  }
  return answer;
}

/** Two runs that took turns could undo each other's steps for ever. @type {Promise<unknown>} */
let earlier = Promise.resolve();

/** @type {typeof step} */
export function runBlocks(root, blocks, job) {
  const mine = earlier.then(() => step(root, blocks, job));
  earlier = mine.catch(() => {});
  return mine;
}
