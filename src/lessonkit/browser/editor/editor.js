// CodeMirror, set up for Python. The build bundles this file: see ../bundling.py.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";

import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const INDENT = "    ";

// Pygments' class names, so that the code keeps the colours that the page gave it.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s2" },
  { tag: tags.number, class: "mi" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

const look = EditorView.theme({
  ".cm-scroller": { font: "inherit" },
  ".cm-content, .cm-gutter": { minHeight: "4rem" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "currentcolor !important" },
  // The rest of a wrapped line hangs, so that it cannot pass for a line with no indent.
  ".cm-line": { paddingLeft: "9ch", textIndent: "-8ch" },
  ".cm-gutters": {
    border: "0 !important",
    background: "none !important",
    color: "var(--quiet) !important",
  },
});

/** @param {EditorView} view */
function indent(view) {
  if (!view.state.selection.main.empty) return indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT), { userEvent: "input" });
  return true;
}

/** Tab indents only once the reader is editing, and until Escape: it traps no one. */
function tabKey() {
  let editing = false;
  /** @param {boolean} value */
  const set = (value) => {
    editing = value;
  };
  const keys = {
    key: "Tab",
    run: (view) => editing && indent(view),
    shift: (view) => editing && indentLess(view),
  };
  const watcher = EditorView.domEventObservers({
    blur: () => set(false),
    mousedown: () => set(true),
    keydown: ({ key }) => key === "Tab" || key === "Shift" || set(key !== "Escape"),
  });
  return [keymap.of([keys]), watcher];
}

/**
 * @param {HTMLTextAreaElement} plain gives way to the editor, with its label and selection
 * @param {string} past an earlier text of it, which undo leads back to
 * @param {(text: string) => void} onEdit
 * @param {() => void} onRun
 */
export function replaceTextarea(plain, past, onEdit, onRun) {
  let isSetting = false;
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    doc: past,
    extensions: [
      pythonLanguage,
      indentUnit.of(INDENT),
      indentOnInput(),
      syntaxHighlighting(colours),
      bracketMatching(),
      highlightSpecialChars(),
      lineNumbers(),
      history(),
      look,
      tabKey(),
      keymap.of([{ key: "Shift-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": plain.ariaLabel, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !isSetting) onEdit(state.doc.toString());
      }),
    ],
  });
  /** @param {string} insert */
  function setText(insert) {
    if (insert === view.state.doc.toString()) return;
    isSetting = true;
    const annotations = isolateHistory.of("full");
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations });
    isSetting = false;
  }
  setText(plain.value);
  view.dispatch({ selection: { anchor: plain.selectionStart, head: plain.selectionEnd } });
  // The focus moves before the old box goes, so that a phone's keyboard stays up.
  plain.after(view.dom);
  if (document.activeElement === plain) view.focus();
  plain.remove();
  return { setText, focus: () => view.focus() };
}
