// Give each block of a lesson Run and an editor, and mark the results that edits outdate.

import { button, element } from "../dom.js";
import { keys, load } from "../storage.js";
import { t } from "../words.js";
import { activity, importLater } from "./activity.js";
import { codeBox, unfold } from "./code-box.js";
import { draft } from "./drafts.js";

/**
 * @typedef {object} Block
 * @property {HTMLElement} root
 * @property {string} name
 * @property {string} original
 * @property {{ text: string }} box
 * @property {HTMLElement} results
 * @property {HTMLElement} [line] its status
 * @property {HTMLElement} [note] says when its results are not those of the text
 * @property {string} [ran] the program that its results came from, if they are not the build's
 * @property {() => void} [showBuilt] puts the build's results back
 */

/** @type {Block[]} */
const blocks = [];

/** @param {Block} block */
const isScratch = (block) => block.root.classList.contains("scratch");

/**
 * The lesson's blocks above this one, and then itself.
 * @param {Block} block
 */
const upTo = (block) => [
  ...blocks.slice(0, blocks.indexOf(block)).filter((other) => !isScratch(other)),
  block,
];

/** @param {Block} block */
const program = (block) => JSON.stringify(upTo(block).map(({ box }) => box.text));

/** @param {Block} block */
function mark(block) {
  const { root, note, results, name } = block;
  if (!note) return;
  const [built, now] = [JSON.stringify(upTo(block).map((b) => b.original)), program(block)];
  if (block.ran && block.ran !== now && now === built) {
    block.showBuilt?.();
    block.ran = undefined;
    block.line?.replaceChildren();
    if (root.dataset.state !== "running") delete root.dataset.state;
  }
  const shown = [...document.querySelectorAll(`figure[data-cell="${name}"]`)];
  const isStale = (block.ran ?? built) !== now && shown.length + results.children.length > 0;
  for (const part of [root, ...shown]) part.classList.toggle("stale", isStale);
  const isOwn = block.box.text !== block.original || (block.ran ?? built) !== built;
  note.textContent = [
    isStale ? t("Out of date: the code here or above has changed. Run it again.") : "",
    isOwn && !isScratch(block) ? t("The text describes the lesson's original code.") : "",
  ]
    .join(" ")
    .trim();
}

const markAll = () => blocks.forEach(mark);

/**
 * The place in the code that a click chose, or null if it selected some text.
 * @param {Element} code
 */
function clickedPosition(code) {
  const selection = getSelection();
  if (selection && !selection.isCollapsed) return null;
  if (!selection?.anchorNode || !code.contains(selection.anchorNode)) return 0;
  const before = new Range();
  before.setStart(code, 0);
  before.setEnd(selection.anchorNode, selection.anchorOffset);
  return before.toString().length;
}

/**
 * @param {Block} block
 * @param {HTMLElement | null} listing its coloured code, which a scratch block lacks
 */
function makeRunnable(block, listing) {
  const { root, original, results } = block;
  const { key = "", version, editor } = root.dataset;
  const controls = element("div", { className: "controls" });
  const run = () =>
    start(async (job) => {
      const [chain, ran] = [upTo(block), program(block)];
      const codes = chain.map(({ name, box }) => ({ name, code: box.text }));
      const [{ runBlocks }, { showResults }] = await Promise.all(
        ["running.js", "results.js"].map(importLater),
      );
      const answer = await runBlocks(root, codes, job);
      showResults(block, chain[answer.block], answer);
      chain[answer.block].ran = chain[answer.block] === block ? ran : program(chain[answer.block]);
      markAll();
      return !answer.error;
    });
  button(controls, t("Run"), run).classList.add("run");
  const { node, line, start } = activity(root, controls);
  const box = codeBox({
    draft: draft(key, original, version),
    editor,
    labels: listing
      ? { reset: t("Restore"), undo: t("Undo restore") }
      : { reset: t("Reset"), undo: t("Undo reset") },
    onChange: () => {
      showEdits();
      markAll();
    },
    onRun: run,
  });
  const open = () => root.classList.add("editing");
  function showEdits() {
    root.classList.toggle("edited", box.text !== original);
    if (box.text !== original || !listing) open();
  }
  /** @param {number | null} position */
  const enter = (position) => {
    if (position === null) return;
    open();
    box.focus(position);
  };
  const code = listing?.querySelector("code");
  if (code) {
    code.onclick = () => enter(clickedPosition(code));
    button(controls, t("Edit"), () => enter(0)).classList.add("edit");
  }
  box.reset.classList.add("restore");
  controls.append(box.resets);
  const note = element("p", { className: "cell-note" });
  results.before(controls, box.notice, node, note);
  if (listing) listing.after(box.node);
  else root.prepend(box.node);
  Object.assign(block, { box, line, note });
  showEdits();
  // An edit changes what the blocks below do, so it is never left out of sight.
  if (box.text !== original) unfold(box.node);
}

/** @param {HTMLElement} root */
function start(root) {
  const { name = "", starter = "", needs } = root.dataset;
  const listing = /** @type {HTMLElement | null} */ (root.querySelector(".highlight"));
  const original = listing?.querySelector("code")?.textContent ?? starter;
  const results = element("div", { className: "results" });
  const code = listing?.closest(".lesson-fold, .jp-Cell-inputWrapper") ?? listing;
  if (code) code.after(results);
  else root.append(results);
  results.append(...root.querySelectorAll(".lesson-result, .jp-Cell-outputWrapper"));
  const block = { root, name: listing ? name : "", original, box: { text: original }, results };
  blocks.push(block);
  if (needs) {
    const text = t(
      "This block needs {}, which cannot run in the page. Later blocks use its saved results.",
      needs,
    );
    listing?.after(element("p", { className: "cell-note" }, text));
  } else makeRunnable(block, listing);
  root.hidden = false;
  root.classList.add("started");
}

/**
 * Show the edits of blocks that a later release took away, or that no longer run here.
 * @param {HTMLElement} last
 */
function showOrphans(last) {
  const prefix = `draft.${last.dataset.key?.split("/")[0]}/`;
  const used = blocks.filter(({ note }) => note).map(({ root }) => `draft.${root.dataset.key}`);
  for (const key of keys().filter((key) => key.startsWith(prefix) && !used.includes(key))) {
    const summary = element(
      "summary",
      {},
      t("Your code for a block that the lesson no longer runs"),
    );
    const code = element("pre", {}, element("code", {}, load(key) ?? ""));
    last.after(element("details", { className: "lesson-fold" }, summary, code));
  }
}

for (const root of document.querySelectorAll("[data-blocks]")) {
  start(/** @type {HTMLElement} */ (root));
}
markAll();
showOrphans(blocks[blocks.length - 1].root);
