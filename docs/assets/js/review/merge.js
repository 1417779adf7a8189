// Join what a file holds to what this browser holds. The keys are listed in ../storage.js.

import { asideKey, textsAside } from "../python/drafts.js";
import { load } from "../storage.js";

/** @typedef {Map<string, string>} Saved */
/** @typedef {Record<string, string | null>} Changes */

const FACT = /^(last$|(finished|answer|tried|passed)\.)/;

/**
 * What has no time was stored before times were kept, so it is older than anything that has.
 * If neither side has a time, this browser's value stays.
 * @param {Saved} saved
 * @param {string} key
 */
function isNewer(saved, key) {
  const ownTime = load(`time.${key}`);
  if (ownTime === null && load(key) === null) return true;
  return Number(saved.get(`time.${key}`) ?? 0) > Number(ownTime ?? 0);
}

/**
 * @param {Saved} saved
 * @param {string[]} keys
 * @returns {Changes}
 */
const taken = (saved, ...keys) =>
  Object.fromEntries(keys.map((key) => [key, saved.get(key) ?? null]));

/**
 * The newer draft goes in the editor. Every other text is kept where its Undo finds it,
 * so even a wrong clock loses nothing.
 * @param {Saved} saved
 * @param {string} name
 */
function mergeDraft(saved, name) {
  const key = `draft.${name}`;
  const [own, theirs] = [load(key), saved.get(key) ?? null];
  const isTaken = theirs !== null && isNewer(saved, key);
  const changes = isTaken ? taken(saved, key, `basis.${name}`, `time.${key}`) : {};
  const loser = own === theirs ? null : isTaken ? own : theirs;
  const theirAside = textsAside(name, (each) => saved.get(each) ?? null);
  const aside = new Set([loser, ...textsAside(name, load), ...theirAside]);
  aside.delete(null);
  for (const [place, text] of [...aside].entries()) changes[asideKey(name, place)] = text;
  return { changes, hasTwoTexts: loser !== null };
}

/**
 * @param {Saved} saved
 * @returns {{ changes: Changes, doubled: number }} and how many drafts differed
 */
export function merge(saved) {
  /** @type {Changes} */
  const changes = {};
  // A time with no value says that the value was removed, as when a lesson is unticked.
  const keys = [...saved.keys()].map((key) => key.replace(/^time\./, ""));
  for (const key of keys.filter((key) => FACT.test(key) && isNewer(saved, key))) {
    Object.assign(changes, taken(saved, key, `time.${key}`));
  }
  const names = new Set(keys.map((key) => key.match(/^(?:draft|undo)\.(.+?)(\.\d+)?$/)?.[1]));
  const drafts = [...names].flatMap((name) => (name ? [mergeDraft(saved, name)] : []));
  for (const draft of drafts) Object.assign(changes, draft.changes);
  return { changes, doubled: drafts.filter(({ hasTwoTexts }) => hasTwoTexts).length };
}
