// Turn each exercise's starter into an editor with Run and Check.

import { button, element, say, status } from "../dom.js";
import { load, onOutsideChange, save } from "../storage.js";
import { language, t } from "../words.js";
import { callPython } from "./client.js";
import { codeInput } from "./code-input.js";

/**
 * The editor's text, kept in the browser, with a Reset that can be undone.
 * @param {string} name
 * @param {string} starter
 */
function draft(name, starter) {
  const warning = element("p", { role: "alert", className: "status" });
  const input = codeInput(keep);
  /** @param {string | null} text */
  function keep(text) {
    const kept = save(`draft.${name}`, text);
    warning.textContent = kept
      ? ""
      : t("This browser cannot save your draft. Copy it before you leave.");
  }
  const actions = element("span", { className: "controls" });
  /** @param {string | null} text Reset and Undo both put aside what they replace. */
  const replaceWith = (text) => {
    if (input.text === (text ?? starter)) return;
    save(`undo.${name}`, input.text === starter ? null : input.text);
    keep(text);
    refresh();
  };
  button(actions, t("Reset"), () => replaceWith(null));
  const undo = button(actions, t("Undo reset"), () => replaceWith(load(`undo.${name}`)));
  function refresh() {
    input.text = load(`draft.${name}`) ?? starter;
    undo.hidden = load(`undo.${name}`) === null;
  }
  onOutsideChange(refresh);
  refresh();
  return { input, resets: [...actions.children], warning };
}

/** @param {HTMLElement} editor */
function start(editor) {
  const { name = "", runtime } = editor.dataset;
  if (!runtime) return; // built without Python: the page offers the download
  const { input, resets, warning } = draft(
    name,
    editor.querySelector("pre code")?.textContent ?? "",
  );
  const controls = element("div", { className: "controls" });
  const panel = element("div", {}, ...input.nodes, controls, warning);
  const headline = status(panel);
  const progress = element("progress", { hidden: true, ariaLabel: t("Loading Python") });
  const output = element("pre", { className: "editor-output", tabIndex: 0 });
  const links = element("ul");
  panel.append(progress, output, links);

  /** @param {number} share */
  const loading = (share) => {
    Object.assign(progress, { hidden: false, value: share });
    const text = share < 1 ? t("Downloading Python (about 10 MB, once)…") : t("Starting Python…");
    say(headline, text);
  };
  const running = () => {
    progress.hidden = true;
    headline.textContent = t("Running…");
  };
  let stopper = new AbortController();
  /** @param {string} action */
  async function send(action) {
    if (!halt.disabled) return;
    halt.disabled = false;
    output.textContent = links.textContent = "";
    delete headline.dataset.verdict;
    headline.textContent = t("Starting Python…");
    try {
      const request = { action, name, code: input.text, language };
      stopper = new AbortController();
      const options = { onProgress: loading, onRunning: running, signal: stopper.signal };
      const answer = await callPython(
        runtime ?? "",
        "mlsteps.tools.check.browser.answer",
        request,
        options,
      );
      headline.textContent = answer.headline;
      if (action === "check") headline.dataset.verdict = String(answer.status);
      output.textContent = answer.text;
      for (const [title, path] of answer.links ?? []) {
        const href = new URL(`../../../${path}`, import.meta.url).href;
        links.append(element("li", {}, element("a", { href }, t("Read again: {}", title))));
      }
    } catch (reason) {
      headline.textContent = /** @type {Error} */ (reason).message;
    }
    halt.disabled = progress.hidden = true;
  }
  if (name) button(controls, t("Run"), () => send("run"));
  button(controls, t("Check"), () => send("check"));
  const halt = Object.assign(
    button(controls, t("Stop"), () => stopper.abort()),
    { disabled: true },
  );
  controls.append(...resets);
  editor.classList.add("started");
  editor.prepend(panel);
}

for (const editor of document.querySelectorAll(".editor"))
  start(/** @type {HTMLElement} */ (editor));
