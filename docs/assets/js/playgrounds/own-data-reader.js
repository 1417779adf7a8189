// Two columns of plain numbers that raise no doubt. All else is left to the Python reader
// of `mlsteps fit`, so nothing here decides what an unusual line means.

import { mean, sum } from "../kit/numbers.js";

/** @import { Point } from "../kit/numbers.js" */

export const MOST_ROWS = 2000;
const SEPARATORS = [/\t/, /;/, /,/, / +/];
const PLAIN = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]\d+)?$/;
const MAY_GROUP = /^-?[1-9]\d{0,2}\.\d{3}$/;
const MAY_BE_DATE = /^(19|20|21)\d\d(\d\d|\d{4}|\.\d\d?)$/;
const YEAR = /^(19|20|21)\d\d$/;
const NAME = /^(?!(nan?|n\/a|null|none|id)$)\p{L}[^"\t;,]*$/iu;
const [TOP, BOTTOM] = [3, 12]; // how many rows at each edge may be summaries

/**
 * What the last digit is worth.
 * @param {string} cell
 */
const stepOf = (cell) => 10 ** -(cell.split(".")[1]?.length ?? 0);

/**
 * The numbers that people write under a column.
 * @param {number[]} values
 */
function statistics(values) {
  const [m, centre] = [values.length, mean(values)];
  const ordered = [...values].sort((a, b) => a - b);
  const squares = sum(values.map((value) => (value - centre) ** 2));
  const variances = [squares / m, squares / (m - 1)];
  const quartiles = [0, 1, 2, 3, 4].map((k) => {
    const place = (k * (m - 1)) / 4;
    const [below, above] = [ordered[Math.floor(place)], ordered[Math.ceil(place)]];
    return below + (above - below) * (place % 1);
  });
  const spreads = [...variances, variances[1] / m].map(Math.sqrt);
  return [centre, m, ordered[m - 1] - ordered[0], ...variances, ...spreads, ...quartiles];
}

/**
 * Whether any row may be computed from others. A false alarm costs only time.
 * @param {string[][]} rows
 */
function mayHoldSummary(rows) {
  const m = rows.length;
  const columns = [0, 1].map((j) => rows.map((row) => Number(row[j])));
  const sizes = columns.map((values) => Math.max(...values.map(Math.abs)));
  /** @type {(i: number, j: number, value: number, count: number) => boolean} */
  const isNear = (i, j, value, count) =>
    Math.abs(columns[j][i] - value) <= stepOf(rows[i][j]) * (0.5 + Math.sqrt(count));
  /** @param {number} i small whole numbers match by chance, and stay data */
  const isPrecise = (i) => stepOf(rows[i][0]) * stepOf(rows[i][1]) < 0.02 * sizes[0] * sizes[1];
  const running = columns.map((values) => {
    let total = 0;
    return [0, ...values.map((value) => (total += value))];
  });
  /** @type {(i: number, j: number, start: number, end: number) => boolean} */
  const isSum = (i, j, start, end) =>
    end - start > 1 && isNear(i, j, running[j][end] - running[j][start], end - start);
  for (let i = 0; i < m; i++) {
    const runs = [0, 1].flatMap((k) => [
      [k, i],
      [i + 1, m - k],
    ]);
    for (const [start, end] of isPrecise(i) ? runs : []) {
      const sums = [0, 1].filter((j) => isSum(i, j, start, end));
      const isEdge = i < TOP || i >= m - BOTTOM;
      if (sums.length === 2 || (isEdge && sums.length && end - start > 3)) return true;
    }
  }
  for (let start = 0; start <= TOP; start++) {
    for (let end = m; end >= Math.max(m - BOTTOM, start + 3); end--) {
      const found = columns.map((values) => statistics(values.slice(start, end)));
      const outside = [start - 1, end, end + 1].filter((i) => rows[i] && isPrecise(i));
      /** @type {(i: number, k: number) => boolean} */
      const matches = (i, k) => [0, 1].every((j) => isNear(i, j, found[j][k], 1 / (end - start)));
      if (outside.some((i) => found[0].some((_, k) => matches(i, k)))) return true;
    }
  }
  return false;
}

/**
 * Whether a row at an edge holds a number of quite another size than the rest.
 * @param {string[][]} rows
 */
function hasStranger(rows) {
  const inner = rows.slice(1, -2);
  const isStrange = (/** @type {string} */ cell, /** @type {number} */ j) => {
    const values = inner.map((row) => Number(row[j]));
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const isFar = Math.abs(+cell - low) > 5 * (high - low);
    return (YEAR.test(cell) && isFar) || (+cell !== 0 && Math.abs(+cell) < low / 25);
  };
  return inner.length > 2 && [rows[0], ...rows.slice(-2)].some((row) => row.some(isStrange));
}

/**
 * @param {string[][]} rows
 * @param {boolean} isNamed
 */
function raisesDoubt(rows, isNamed) {
  const [first] = rows;
  const isLeap = rows.length > 5 && (+rows[1][0] > 10 || rows[1][0].includes("."));
  const numbersColumns = /^(0,1|1,2|2,3)$/.test(`${first}`) && isLeap;
  const mayBeNames = first.every((cell) => YEAR.test(cell)) || numbersColumns;
  const mayBeSize = first.includes(`${rows.length - 1}`) && rows.length > 4 && !isNamed;
  const hasOtherReading = [0, 1].some((j) => {
    const cells = rows.map((row) => row[j]);
    const clear = cells.filter((cell) => cell.includes(".") && !MAY_GROUP.test(cell));
    const isOpen = cells.some((cell) => MAY_GROUP.test(cell)) && clear.length < 2;
    return isOpen || cells.every((cell) => MAY_BE_DATE.test(cell));
  });
  return hasStranger(rows) || mayBeNames || mayBeSize || hasOtherReading || mayHoldSummary(rows);
}

/**
 * @param {string} text
 * @returns {{ names: string[], points: Point[] } | null} null if Python must read it
 */
export function readPlain(text) {
  const lines = text.trim().split(/\r\n?|\n/);
  // The last line may still be being typed.
  if (!text.endsWith("\n") && /^(-?[\d.]*[\t;, ]*-?)$/.test(lines[lines.length - 1])) lines.pop();
  if (!text.trim() || !lines.length) return { names: ["x", "y"], points: [] };
  for (const separator of SEPARATORS) {
    const rows = lines.map((line) =>
      line
        .trim()
        .split(separator)
        .map((cell) => cell.trim()),
    );
    if (rows.some((cells) => cells.length !== 2)) continue;
    const names = rows[0].every((cell) => NAME.test(cell)) ? rows.shift() : undefined;
    if (!rows.flat().every((cell) => PLAIN.test(cell) && Number.isFinite(+cell))) continue;
    if (rows.length && raisesDoubt(rows, Boolean(names))) return null;
    return { names: names ?? ["x", "y"], points: rows.map(([x, y]) => [Number(x), Number(y)]) };
  }
  return null;
}

/** @type {(names: string[], points: Point[]) => string} */
export function writeTable(names, points) {
  const quoted = names.map((n) => (/[",，]/.test(n) ? `"${n.replaceAll('"', '""')}"` : n));
  return [quoted, ...points].map((cells) => `${cells.join(", ")}\n`).join("");
}
