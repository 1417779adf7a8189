// Save progress and drafts to a file, and load such a file. It is JSON:
// { "course": "mlsteps", "format": 1, "entries": { KEY: TEXT } }, with the keys of ../storage.js.

import { button, element, status } from "../dom.js";
import { tickLinks } from "../progress.js";
import { keys, load, store } from "../storage.js";
import { t } from "../words.js";
import { merge } from "./merge.js";
import { newRound } from "./round.js";

const FORMAT = 1;
const MOST_MEGABYTES = 20; // more than a browser's whole storage takes as a file
const MOST_ENTRIES = 20_000;
const KEY = /^(time\.)?(last|(finished|answer|tried|passed|draft|undo|basis)\.[\w./-]+)$/;

/** @param {[string, unknown]} entry */
const isEntry = ([key, value]) =>
  KEY.test(key) &&
  typeof value === "string" &&
  (!key.startsWith("time.") || /^\d{1,15}$/.test(value));

function saveFile() {
  const entries = keys().map((key) => /** @type {[string, unknown]} */ ([key, load(key)]));
  const own = entries.filter(isEntry).sort();
  if (!own.length) return t("This browser holds nothing to save yet.");
  const content = { course: "mlsteps", format: FORMAT, entries: Object.fromEntries(own) };
  const file = new Blob([JSON.stringify(content, null, 1)], { type: "application/json" });
  const download = `mlsteps-progress-${new Date().toLocaleDateString("sv")}.json`; // year first
  element("a", { href: URL.createObjectURL(file), download }).click();
  return t("Look for {} among your downloads.", download);
}

/**
 * @param {File} file
 * @returns {Promise<import("./merge.js").Saved>} rejects with a message for the reader
 */
async function readFile(file) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(
      t("{} is over {} MB, too large for saved progress.", file.name, MOST_MEGABYTES),
    );
  }
  // Strictly, or a file saved again in another encoding would load with its Chinese garbled.
  const content = await file
    .arrayBuffer()
    .then((bytes) => JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)))
    .catch(() => null);
  const isOurs = content?.course === "mlsteps";
  if (isOurs && content.format > FORMAT) {
    throw new Error(t("{} comes from a newer version of the course.", file.name));
  }
  const isWhole = isOurs && content.format === FORMAT && content.entries instanceof Object;
  const entries = isWhole ? Object.entries(content.entries) : [];
  if (!entries.length || entries.length > MOST_ENTRIES || !entries.every(isEntry)) {
    throw new Error(t("{} is damaged, or was not saved from this page.", file.name));
  }
  return new Map(entries);
}

/** @param {File} file */
async function loadFile(file) {
  const { changes, doubled } = merge(await readFile(file));
  if (!store(changes)) {
    throw new Error(t("{} does not fit: this browser's storage is full or blocked.", file.name));
  }
  tickLinks();
  newRound();
  const both = t("Drafts that differed: {}. Each editor's Undo brings the other text.", doubled);
  return `${t("Loaded {}.", file.name)} ${doubled ? both : ""}`.trim();
}

const root = /** @type {HTMLElement} */ (document.querySelector(".backup"));
const controls = element("div", { className: "controls" });
const picker = element("input", { type: "file", hidden: true });
root.replaceChildren(controls, picker);
const line = status(root);
button(controls, t("Save to a file"), () => line.replaceChildren(saveFile()));
button(controls, t("Load from a file"), () => picker.click());
picker.onchange = async () => {
  const file = picker.files?.[0];
  if (!file) return;
  line.textContent = "";
  line.textContent = await loadFile(file).catch(
    (error) => `${error.message} ${t("Nothing was changed.")}`,
  );
  picker.value = ""; // so that the same file can be chosen again
};
