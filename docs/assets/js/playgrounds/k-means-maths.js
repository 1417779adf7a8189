// The two moves of k-means and their cost, as mlsteps.k_means computes them.

import { mean } from "../kit/numbers.js";

/** @import { Point } from "../kit/numbers.js" */

/** @type {(a: Point, b: Point) => number} */
const squaredDistance = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;

/** @type {(points: Point[], clusters: number[], cluster: number) => Point[]} */
export const members = (points, clusters, cluster) =>
  points.filter((_, i) => clusters[i] === cluster);

/** @type {(points: Point[], centres: Point[]) => number[]} */
export const assign = (points, centres) =>
  points.map((point) => {
    const squares = centres.map((centre) => squaredDistance(point, centre));
    return squares.indexOf(Math.min(...squares));
  });

/** @type {(points: Point[], clusters: number[], centres: Point[]) => Point[]} */
export const update = (points, clusters, centres) =>
  centres.map((centre, j) => {
    const own = members(points, clusters, j);
    return own.length ? [mean(own.map(([x]) => x)), mean(own.map(([, y]) => y))] : centre;
  });

/** @type {(points: Point[], clusters: number[], centres: Point[]) => number} */
export const clusterCost = (points, clusters, centres) =>
  mean(points.map((point, i) => squaredDistance(point, centres[clusters[i]])));
