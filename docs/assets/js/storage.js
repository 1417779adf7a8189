// What the course keeps in the reader's browser: format 1, the same for both languages.
//
//   mlsteps.1.finished.SLUG   "yes"
//   mlsteps.1.last            the slug of the lesson that was worked on last
//   mlsteps.1.draft.NAME      the text in an editor
//   mlsteps.1.undo.NAME       the text that Reset replaced; older ones are in NAME.2, NAME.3…
//   mlsteps.1.basis.NAME      the version of the lesson's block that the draft was made from
//   mlsteps.1.passed.NAME     "yes", once the checker has passed an exercise
//   mlsteps.1.answer.SLUG/ID  the options chosen in a lesson's question, as in "2,0": see quiz.js
//   mlsteps.1.tried.SLUG/ID   "right" or "wrong": the first try, when the question was last asked
//   mlsteps.1.time.KEY        when KEY was last changed or removed, in milliseconds since 1970.
//                             Any key may lack one, and undo and basis never have one
//
// NAME is an exercise's name, SLUG/CELL for a lesson's block, or SLUG/scratch.NAME.
//
// Each fact has a key of its own, so no tab writes back an old copy of another's work.
// Values are plain text, so there is nothing to parse and nothing to fail.

const PREFIX = "mlsteps.1.";

/** What could not be stored lasts as long as the page. @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function load(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** The keys that are stored. */
export function keys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {string | null} value
 */
function put(key, value) {
  if (value === null) localStorage.removeItem(PREFIX + key);
  else localStorage.setItem(PREFIX + key, value);
}

/**
 * Store all of these or none, so that a full storage cannot lose a text that is being moved.
 * A key that changes gets the present time, unless the entries give it another. That is always
 * later than its last, which may have come in a file from a device whose clock is ahead.
 * @param {Record<string, string | null>} entries null removes a key
 * @returns {boolean} false if storage is blocked or full
 */
export function store(entries) {
  /** @type {[string, string | null][]} */
  const replaced = [];
  /**
   * @param {string} key
   * @param {string | null} value
   */
  const change = (key, value) => {
    const old = localStorage.getItem(PREFIX + key);
    if (old === value) return false;
    put(key, value);
    replaced.unshift([key, old]);
    return true;
  };
  try {
    for (const [key, value] of Object.entries(entries)) {
      const needsTime = !/^(time|undo|basis)\./.test(key) && !(`time.${key}` in entries);
      if (!change(key, value) || !needsTime) continue;
      const lastTime = Number(load(`time.${key}`)) || 0;
      change(`time.${key}`, String(Math.max(Date.now(), lastTime + 1)));
    }
    return true;
  } catch {
    for (const [key, old] of replaced) put(key, old);
    return false;
  }
}

/**
 * As `store`, but what cannot be stored is still there for `load` while the page is open.
 * @param {Record<string, string | null>} entries
 */
export function storeOrHold(entries) {
  const isStored = store(entries);
  for (const key in entries) {
    if (isStored) unsaved.delete(key);
    else unsaved.set(key, entries[key]);
  }
  return isStored;
}

/**
 * Another tab changed something, or this page came back from the browser's history.
 * @param {() => void} refresh
 */
export function onOutsideChange(refresh) {
  addEventListener("storage", refresh);
  addEventListener("pageshow", (event) => event.persisted && refresh());
}

/** @param {() => void} show is called now, and at each outside change */
export function showStored(show) {
  onOutsideChange(show);
  show();
}
