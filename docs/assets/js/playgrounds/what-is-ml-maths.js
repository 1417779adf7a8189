// The nearest-neighbour rule, as mlsteps.neighbours has it.

/** @import { Point } from "../kit/numbers.js" */
/** @typedef {[length: number, depth: number, species: string]} Bird */

/** @type {(bird: Bird, bill: Point) => number} */
export const distance = ([length, depth], bill) => Math.hypot(length - bill[0], depth - bill[1]);

/** @type {(logbook: Bird[], bill: Point) => Bird} */
export const nearest = (logbook, bill) =>
  logbook.reduce((best, bird) => (distance(bird, bill) < distance(best, bill) ? bird : best));

/** @type {(logbook: Bird[], test: Bird[]) => number} */
export const countRight = (logbook, test) =>
  test.filter(([length, depth, species]) => nearest(logbook, [length, depth])[2] === species)
    .length;
