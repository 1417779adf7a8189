// A square to draw on, by mouse, pen or finger.

import { element } from "../dom.js";

/** @import { Point } from "../kit/numbers.js" */

const SIDE = 640;
const INK = "#1e84be";

/**
 * @param {Element} parent
 * @param {string} label
 * @param {(strokes: Point[][], isLifted: boolean) => void} onDraw
 * @returns {(backdrop?: HTMLCanvasElement) => void} clears the pad. A backdrop stays until
 *   the next stroke
 */
export function drawingPad(parent, label, onDraw) {
  const properties = { className: "pad", width: SIDE, height: SIDE, role: "img", ariaLabel: label };
  const canvas = parent.appendChild(element("canvas", properties));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { lineWidth: SIDE / 20, lineCap: "round", strokeStyle: INK });
  pen.imageSmoothingEnabled = false;
  /** @type {Point[][]} */
  let strokes = [];
  /** @type {number | undefined} */
  let pointer;

  /** @param {PointerEvent} event */
  function extend({ clientX, clientY }) {
    const { x, y, width } = canvas.getBoundingClientRect();
    const stroke = strokes[strokes.length - 1];
    /** @type {Point} */
    const point = [((clientX - x) * SIDE) / width, ((clientY - y) * SIDE) / width];
    const [lastX, lastY] = stroke[stroke.length - 1] ?? [point[0] - 0.1, point[1]];
    stroke.push(point);
    pen.beginPath();
    pen.moveTo(lastX, lastY);
    pen.lineTo(...point);
    pen.stroke();
    onDraw(strokes, false);
  }

  /** @param {HTMLCanvasElement} [backdrop] */
  function clear(backdrop) {
    strokes = [];
    pointer = undefined;
    pen.clearRect(0, 0, SIDE, SIDE);
    if (backdrop) pen.drawImage(backdrop, 0, 0, SIDE, SIDE);
  }

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    if (!strokes.length) clear();
    pointer = event.pointerId;
    canvas.setPointerCapture(pointer);
    strokes.push([]);
    extend(event);
  };
  canvas.onpointermove = (event) => event.pointerId === pointer && extend(event);
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (event.pointerId !== pointer) return;
    pointer = undefined;
    onDraw(strokes, true);
  };
  return clear;
}
