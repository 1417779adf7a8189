import { argmax, sum } from "../kit/numbers.js";

/** @typedef {[number, number, number]} Bird bill length, flipper length and class */

/** @param {Bird[]} birds */
const counts = (birds) => [0, 1, 2].map((kind) => birds.filter((bird) => bird[2] === kind).length);

/**
 * The Gini impurity times the number of birds, so that an empty group counts for nothing.
 * @param {Bird[]} birds
 */
export function mixing(birds) {
  const squares = sum(counts(birds).map((count) => count ** 2));
  return birds.length && birds.length - squares / birds.length;
}

/**
 * Those that answer yes, and those that answer no.
 * @type {(birds: Bird[], j: number, cut: number) => Bird[][]}
 */
export const split = (birds, j, cut) => [
  birds.filter((bird) => bird[j] <= cut),
  birds.filter((bird) => bird[j] > cut),
];

/**
 * The groups' impurities, weighted by their sizes.
 * @param {Bird[][]} groups
 */
export const cost = (groups) => sum(groups.map(mixing)) / groups.flat().length;

/**
 * The birds that are not of their group's commonest class.
 * @param {Bird[]} birds
 */
export function outvoted(birds) {
  const winner = argmax(counts(birds));
  return birds.filter((bird) => bird[2] !== winner);
}
