// The box that holds the reader's table, with its options and its Undo.

import { button, element, say, status } from "../dom.js";
import { group } from "../kit/controls.js";
import { callPython } from "../python/client.js";
import { language, t } from "../words.js";
import { MOST_ROWS, readPlain, writeTable } from "./own-data-reader.js";

/** @import { Point } from "../kit/numbers.js" */
/**
 * @typedef {object} Table
 * @property {string[]} names
 * @property {Point[]} points
 * @property {string} account what became of the lines
 * @property {boolean} [isUnread] the box holds text that is not in `points`
 * @property {boolean} [isPending] Python is still reading it
 * @property {boolean} [hasOptions] Python has seen it, so its options apply
 */

const PYTHON_READER = "mlsteps.tools.fit.pasted.read_pasted";
const LONGEST = 500_000; // characters
const PAUSE = 500; // ms without typing, before Python is asked

/** @type {(account: string) => Table} */
const unread = (account) => ({ names: ["x", "y"], points: [], account, isUnread: true });

/** @type {(names: string[], points: Point[]) => Table} */
const plain = (names, points) => ({ names, points, account: t("Rows used: {}.", points.length) });

const tooLong = () => unread(t("More than {} rows. Paste fewer, or use mlsteps fit.", MOST_ROWS));

/**
 * The options of `mlsteps fit` that its messages ask for.
 * @type {(parent: Element, oninput: () => void) => Record<string, { value: string }>}
 */
function optionFields(parent, oninput) {
  const marks = [new Option(t("automatic"), ""), new Option("1.5", "."), new Option("1,5", ",")];
  const input = () => element("input", { oninput, autocomplete: "off", spellcheck: false });
  const decimal = element("select", { onchange: oninput }, ...marks);
  const fields = { decimal, rows: input(), x: input(), y: input() };
  for (const [name, field] of Object.entries(fields)) {
    parent.append(element("label", { className: "field" }, `--${name}`, field));
  }
  return fields;
}

/**
 * @param {Element} parent
 * @param {{ names: string[], points: Point[] }} example
 * @param {(table: Table) => void} onRead not called for the tables that `edit` is given
 */
export function tableBox(parent, example, onRead) {
  const box = element("textarea", { rows: 7, wrap: "off", spellcheck: false });
  box.autocomplete = "off"; // so that the browser does not save the table with its tabs
  parent.append(element("label", { className: "paste" }, t("Your table: x, then y"), box));
  const buttons = group(parent, "controls");
  button(buttons, t("Clear"), () => onRead(replace("", plain(["x", "y"], []))));
  button(buttons, t("Penguins"), showExample);
  const undoButton = button(buttons, t("Undo"), undo);
  const report = status(parent);
  report.classList.add("account");
  const optionsRow = group(parent, "controls");
  const fields = optionFields(optionsRow, () => read("option"));
  const options = () => Object.fromEntries(Object.entries(fields).map(([k, f]) => [k, f.value]));

  let state = { text: "", options: options(), table: plain(["x", "y"], []) };
  /** @type {(typeof state)[]} */
  const earlier = [];
  let lastChange = "";
  let waiting = 0;

  box.oninput = (event) => {
    const isPaste = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
    if (isPaste) clearOptions(); // they were meant for another table
    read(isPaste ? "" : "typing");
  };

  function clearOptions() {
    for (const field of Object.values(fields)) field.value = "";
  }

  /** @param {string} change a run of changes with one name is undone as one */
  function remember(change) {
    if (state.text && (!change || change !== lastChange)) earlier.push(state);
    lastChange = change;
  }

  /** @param {Table} table */
  function show(table) {
    clearTimeout(waiting);
    state = { text: box.value, options: options(), table };
    say(report, table.account);
    undoButton.disabled = !earlier.length;
    const isUsed = table.hasOptions || Object.values(state.options).some(Boolean);
    optionsRow.style.display = isUsed ? "" : "none";
    return table;
  }

  /** @type {(text: string, table: Table, change?: string) => Table} */
  function replace(text, table, change = "") {
    remember(change);
    box.value = text;
    clearOptions();
    return show(table);
  }

  function showExample() {
    const { names, points } = example;
    onRead(replace(writeTable(names, points), plain(names, points)));
  }

  function undo() {
    const { text, options, table } = /** @type {typeof state} */ (earlier.pop());
    box.value = text;
    for (const [name, field] of Object.entries(fields)) field.value = options[name];
    lastChange = "";
    if (table.isPending) readText();
    else onRead(show(table));
  }

  /** @param {string} change */
  function read(change) {
    remember(change);
    readText();
  }

  function readText() {
    const text = box.value;
    if (text.length > LONGEST || text.split("\n").length > 2 * MOST_ROWS) return finish(tooLong());
    const found = Object.values(options()).some(Boolean) ? null : readPlain(text);
    if (found) return finish(plain(found.names, found.points));
    const runtime = /** @type {HTMLElement} */ (parent.closest(".stage")).dataset.runtime;
    if (!runtime) {
      const why = t("This table needs Python, which this copy of the site lacks. Use mlsteps fit.");
      return finish(unread(why));
    }
    finish({ ...unread(t("Reading with Python…")), isPending: true, hasOptions: true });
    waiting = setTimeout(askPython, PAUSE, runtime);
  }

  /** @param {Table} table */
  function finish(table) {
    onRead(show(table.points.length > MOST_ROWS ? tooLong() : table));
  }

  /** @param {string} runtime */
  async function askPython(runtime) {
    const asked = state;
    /** @param {number} share */
    const onProgress = (share) =>
      asked === state && say(report, t("Loading Python: {}%", Math.round(100 * share)));
    const request = { text: asked.text, ...asked.options, language };
    const answer = await callPython(runtime, PYTHON_READER, request, { onProgress }).catch(
      (error) => ({ refusal: error.message }),
    );
    if (asked !== state) return; // the box has changed in the meantime
    finish({ ...(answer.refusal ? unread(answer.refusal) : answer), hasOptions: true });
  }

  return {
    showExample,
    /** @type {(points: Point[], isMoving: boolean) => Table} rewrites the box */
    edit(points, isMoving) {
      const { names } = state.table;
      return replace(writeTable(names, points), plain(names, points), isMoving ? "move" : "");
    },
  };
}
