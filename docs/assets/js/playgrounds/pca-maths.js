import { mean } from "../kit/numbers.js";

/** @import { Point } from "../kit/numbers.js" */

/**
 * Project centred points on an axis through the origin.
 * @param {Point[]} points
 * @param {number} degrees anticlockwise from the horizontal
 * @returns {{ u: Point, landed: Point[], kept: number, lost: number }} `kept` is the variance
 *   along the axis, and `lost` the mean squared distance to it
 */
export function project(points, degrees) {
  const [across, up] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  /** @param {number[]} values */
  const meanSquare = (values) => mean(values.map((value) => value ** 2));
  const positions = points.map(([x, y]) => x * across + y * up);
  return {
    u: [across, up],
    landed: positions.map((z) => [z * across, z * up]),
    kept: meanSquare(positions),
    lost: meanSquare(points.map(([x, y]) => y * across - x * up)),
  };
}
