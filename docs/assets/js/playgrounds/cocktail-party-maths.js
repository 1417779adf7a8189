// Rotating the whitened cloud, as mlsteps.separation does it.

/** @import { Point } from "../kit/numbers.js" */

/**
 * Clockwise.
 * @type {(point: Point, degrees: number) => Point}
 */
export function turn([u1, u2], degrees) {
  const radians = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [u1 * cos + u2 * sin, u2 * cos - u1 * sin];
}

/**
 * The kurtosis of y₁ = u₁ cos + u₂ sin. Its variance is 1, which leaves the mean of y₁⁴.
 * @param {number[]} moments the means of u₁⁴, u₁³u₂, u₁²u₂², u₁u₂³ and u₂⁴
 * @param {number} degrees
 */
export function kurtosis(moments, degrees) {
  const [cos, sin] = turn([1, 0], -degrees);
  return [1, 4, 6, 4, 1].reduce((sum, n, k) => sum + n * cos ** (4 - k) * sin ** k * moments[k], 0);
}

/**
 * How much of each standardized microphone goes into y₁.
 * @param {Point[]} whitening one row a microphone
 * @param {number} degrees
 */
export const weights = (whitening, degrees) => whitening.map((row) => turn(row, degrees)[0]);

/** @param {Float32Array} sound */
export function standardize(sound) {
  const mean = sound.reduce((sum, value) => sum + value, 0) / sound.length;
  const variance = sound.reduce((sum, value) => sum + (value - mean) ** 2, 0) / sound.length;
  return sound.map((value) => (value - mean) / Math.sqrt(variance));
}
