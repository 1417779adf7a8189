// A text box for Python: line numbers, and indenting by Enter and Tab.

import { element } from "../dom.js";
import { t } from "../words.js";

const INDENT = "    ";

/**
 * Type on the reader's behalf. No newer call keeps the browser's undo history.
 * @param {string} text
 */
const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

/**
 * @param {HTMLTextAreaElement} box
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was dealt with
 */
function indent(box, { key, shiftKey }) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  const lineStart = start && value.lastIndexOf("\n", start - 1) + 1;
  const before = value.slice(lineStart, start);
  if (key === "Enter") {
    return type(`\n${before.match(/^ */)?.[0]}${before.trimEnd().endsWith(":") ? INDENT : ""}`);
  }
  if (key !== "Tab") return false;
  if (!shiftKey && start === end) return type(INDENT);
  const lines = value.slice(lineStart, end);
  const moved = shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (moved === lines) return true;
  box.setSelectionRange(lineStart, end);
  type(moved);
  if (start < end) box.setSelectionRange(lineStart, lineStart + moved.length);
  return true;
}

/**
 * @param {(text: string) => void} onEdit
 */
export function codeInput(onEdit) {
  const numbers = element("div", { ariaHidden: "true" });
  const box = element("textarea", { ariaLabel: t("Your Python code"), wrap: "off" });
  Object.assign(box, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  box.setAttribute("autocorrect", "off");
  const fit = () => {
    const lines = box.value.split("\n").length;
    box.rows = Math.max(lines + 1, 6);
    numbers.textContent = Array.from({ length: lines }, (_, i) => i + 1).join("\n");
  };
  // Tab indents only once the reader is editing, and until Escape: it traps no one.
  let editing = false;
  box.onblur = () => {
    editing = false;
  };
  box.onclick = () => {
    editing = true;
  };
  box.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key !== "Tab" && event.key !== "Shift") editing = event.key !== "Escape";
    if (editing && indent(box, event)) event.preventDefault();
  };
  box.oninput = () => {
    fit();
    onEdit(box.value);
  };
  const keys = t("Tab indents. To leave the editor, press Esc and then Tab.");
  return {
    nodes: [
      element("div", { className: "code-input" }, numbers, box),
      element("p", { className: "editor-keys" }, keys),
    ],
    get text() {
      return box.value;
    },
    set text(text) {
      if (box.value !== text) box.value = text;
      fit();
    },
  };
}
