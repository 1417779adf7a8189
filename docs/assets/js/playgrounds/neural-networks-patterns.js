// Ready-made points for the playground, within 2 of the origin.

/** @import { Example } from "./neural-networks-maths.js" */

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5)); // turning by it scatters points evenly

/** @type {(radius: number, angle: number) => number[]} */
const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];

/** @type {(count: number, make: (i: number) => Example) => Example[]} */
const several = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const corners = () =>
  several(48, (i) => {
    const [across, up] = polar(0.17 * Math.sqrt((i >> 2) + 0.5), (i >> 2) * GOLDEN_ANGLE + (i % 4));
    const [right, top] = [i & 1, (i >> 1) & 1];
    return { x: [2 * right - 1 + across, 2 * top - 1 + up], y: right ^ top };
  });

export const ring = () =>
  several(56, (i) => {
    const radius = i < 22 ? 0.15 * Math.sqrt(i + 0.5) : 1.45 + 0.01 * (i - 22);
    return { x: polar(radius, i * GOLDEN_ANGLE), y: Number(i < 22) };
  });

export const spiral = () =>
  several(64, (i) => {
    const along = Math.sqrt(((i >> 1) + 0.5) / 32);
    return { x: polar(1.85 * along, 2 * Math.PI * along + Math.PI * (i % 2)), y: i % 2 };
  });
