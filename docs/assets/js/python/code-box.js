// Code that the reader can change. It is a plain text box until the reader enters it,
// and stays one if CodeMirror cannot be had.

import { button, element } from "../dom.js";
import { onOutsideChange } from "../storage.js";
import { t } from "../words.js";
import { importAfresh } from "./activity.js";

/**
 * @typedef {object} Settings
 * @property {ReturnType<typeof import("./drafts.js").draft>} draft
 * @property {string} [editor] the address of CodeMirror
 * @property {{ reset: string, undo: string }} labels
 * @property {(isTyped: boolean) => void} onChange
 * @property {() => void} onRun
 */

/** @param {Element} inner */
export function unfold(inner) {
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(inner);
}

/** @param {Settings} settings */
export function codeBox({ draft, editor, labels, onChange, onRun }) {
  const plain = element("textarea", { ariaLabel: t("Your Python code"), spellcheck: false });
  for (const name of ["autocapitalize", "autocorrect"]) plain.setAttribute(name, "off");
  const keys = t("Shift+Enter runs. Tab indents. To leave the editor, press Esc and then Tab.");
  const hint = element("p", { className: "editor-keys" }, keys);
  const node = element("div", { className: "code-input highlight" }, plain, hint);
  const notice = element("p", { role: "alert", className: "status" });
  const resets = element("span", { className: "resets" });
  /** @type {{ setText: (text: string) => void, focus: () => void } | undefined} */
  let rich;
  let [text, isSaved, isComposing] = [draft.read().text, true, false];

  function refresh(isTyped = false) {
    const [before, now] = [text, draft.read()];
    text = now.text;
    if (!isTyped) {
      plain.value = text;
      rich?.setText(text);
    }
    plain.rows = text.split("\n").length;
    undo.hidden = now.aside.every((other) => other === text);
    undo.textContent = now.isOffered ? t("Use my version") : labels.undo;
    const offer = now.isOffered ? t("The lesson's code has changed since you edited it.") : "";
    const warning = t("This browser cannot save your draft. Copy it before you leave.");
    notice.textContent = isSaved ? offer : warning;
    if (text !== before) onChange(isTyped);
  }
  /** @param {string} typed */
  function edit(typed) {
    isSaved = draft.edit(typed);
    refresh(true);
  }
  /** @param {() => boolean} change */
  const replacing = (change) => () => {
    isSaved = change();
    refresh();
  };
  const reset = button(resets, labels.reset, replacing(draft.reset));
  const undo = button(resets, labels.undo, replacing(draft.undo));

  async function enrich() {
    const past = text;
    const module = editor && (await importAfresh(editor).catch(() => null));
    // A half-typed Chinese word would be lost: its end comes back here.
    if (module && !isComposing) rich ??= module.replaceTextarea(plain, past, edit, onRun);
  }
  plain.onfocus = enrich;
  plain.oninput = () => edit(plain.value);
  plain.addEventListener("compositionstart", () => {
    isComposing = true;
  });
  plain.addEventListener("compositionend", () => {
    isComposing = false;
    enrich();
  });
  plain.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.shiftKey || event.isComposing) return;
    event.preventDefault();
    onRun();
  };
  onOutsideChange(() => refresh());
  refresh();
  return {
    node,
    resets,
    reset,
    notice,
    get text() {
      return text;
    },
    /** @param {number} position where the caret goes, the first time */
    focus(position) {
      plain.setSelectionRange(position, position);
      (rich ?? plain).focus();
    },
  };
}
