// The reader's version of a piece of code, kept in the browser: see ../storage.js.

import { load, storeOrHold } from "../storage.js";

/**
 * @param {string} name
 * @param {number} place
 */
export const asideKey = (name, place) => (place ? `undo.${name}.${place + 1}` : `undo.${name}`);

/**
 * The texts that Reset replaced, newest first. No two are the same.
 * @param {string} name
 * @param {typeof load} read
 */
export function textsAside(name, read) {
  /** @type {Set<string>} */
  const texts = new Set();
  for (;;) {
    const text = read(asideKey(name, texts.size));
    if (text === null || texts.has(text)) return [...texts];
    texts.add(text);
  }
}

/**
 * @param {string} name
 * @param {string} original the code that the page came with
 * @param {string | null} version of a lesson's block: an edit of another is only offered
 */
export function draft(name, original, version = null) {
  const storedAside = () => textsAside(name, load);

  /** Read afresh each time, as another tab may have written. */
  function read() {
    const [text, aside] = [load(`draft.${name}`), storedAside()];
    const isOffered = text !== null && version !== null && load(`basis.${name}`) !== version;
    if (isOffered) return { text: original, aside: [text, ...aside], isOffered };
    return { text: text ?? original, aside, isOffered };
  }

  /**
   * @param {string} text
   * @param {string[]} aside
   * @returns {boolean} whether the browser kept it
   */
  function write(text, aside) {
    const isEdited = text !== original;
    const kept = [...new Set(aside)].filter((other) => other !== original);
    /** @type {Record<string, string | null>} */
    const entries = {
      [`draft.${name}`]: isEdited ? text : null,
      [`basis.${name}`]: isEdited ? version : null,
    };
    for (const place of [...storedAside(), ...kept].keys()) {
      entries[asideKey(name, place)] = kept[place] ?? null;
    }
    return storeOrHold(entries);
  }

  return {
    read,
    /** @param {string} text */
    edit: (text) => write(text, read().aside),
    reset() {
      const { text, aside } = read();
      return write(original, [text, ...aside]);
    },
    /** What it replaces goes to the back of the line, so each text comes round in turn. */
    undo() {
      const { text, aside } = read();
      const [next = text, ...rest] = aside.filter((other) => other !== text);
      return write(next, [...rest, text]);
    },
  };
}
