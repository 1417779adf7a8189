// A scatter plot whose points can be added, moved and removed. One of them is in hand.

import { button } from "../dom.js";
import { group } from "../kit/controls.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";
import { MOST_ROWS } from "./own-data-reader.js";

/** @import { Point } from "../kit/numbers.js" */
/** @import { Axis } from "../kit/plot.js" */

const REACH = { mouse: 5, finger: 10 }; // how near to a point a press must be, in pixels

/**
 * @param {Element} parent
 * @param {(points: Point[], isMoving: boolean) => void} onEdit
 * @returns {(points: Point[], axes: { x: Axis, y: Axis }, isEditable: boolean) => void}
 *   shows other points
 */
export function pointEditor(parent, onEdit) {
  /** @type {Point[]} */
  let points = [];
  let held = 0;
  let isEditable = true;
  let pressed = -1; // the point under the last press
  let isFinger = false;
  /** @type {Axis} */
  const unset = { span: [0, 1], label: "" };
  const plot = new Plot(parent, { label: t("Your points"), x: unset, y: unset });
  const dots = plot.dots("data");
  const place = plot.handle("data", t("The point in hand"), (to) => edit(held, 1, to));
  const handle = /** @type {SVGElement} */ (plot.svg.lastElementChild);
  const buttons = group(parent, "controls");
  const adding = button(buttons, t("Add a point"), () => {
    const [x, y] = [plot.x.span, plot.y.span].map(([low, high], j) => {
      const share = (0.5 + points.length * [0.382, 0.293][j]) % 1; // a new place each time
      return low + (0.1 + 0.8 * share) * (high - low);
    });
    add([x, y]);
    handle.focus();
  });
  const needPoints = [
    button(buttons, t("Next point"), () => hold((held + 1) % points.length)),
    button(buttons, t("Remove it"), () => edit(held, 1)),
  ];

  plot.onPick((point) => {
    takeTouches(isFinger && pressed >= 0);
    if (pressed < 0) add(point);
    else hold(pressed);
  });
  plot.svg.addEventListener("pointerdown", (event) => {
    const screen = plot.svg.getScreenCTM()?.inverse();
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(screen);
    const gaps = points.map((p) => plot.pixel(p)).map(([x, y]) => Math.hypot(x - at.x, y - at.y));
    const nearest = Math.min(...gaps);
    isFinger = event.pointerType !== "mouse";
    pressed = nearest < (isFinger ? REACH.finger : REACH.mouse) ? gaps.indexOf(nearest) : -1;
    if (pressed < 0 || isFinger) return;
    hold(pressed);
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointerup", () => takeTouches(false));

  /**
   * A finger drags only a point that it has just tapped, so that any other swipe scrolls.
   * @param {boolean} on
   */
  function takeTouches(on) {
    handle.style.pointerEvents = on ? "" : "none";
  }

  /** @param {Point} point */
  function add(point) {
    if (isEditable && points.length < MOST_ROWS) edit(points.length, 0, point);
  }

  /** @param {number} index */
  function hold(index) {
    held = Math.min(index, points.length - 1);
    dots(points);
    handle.style.display = points.length ? "" : "none";
    for (const each of needPoints) each.disabled = !points.length;
    if (points.length) place(points[held]);
  }

  /** @type {(index: number, removed: number, point?: Point) => void} */
  function edit(index, removed, point) {
    points = [...points]; // Undo keeps the old list
    points.splice(index, removed, ...(point ? [rounded(point)] : []));
    hold(index);
    onEdit(points, removed === 1 && point !== undefined);
  }

  /** @type {(point: Point) => Point} */
  function rounded(point) {
    const [x, y] = [plot.x.span, plot.y.span].map(([low, high], j) => {
      const power = Math.floor(Math.log10((high - low) / 100));
      return Number(`${Math.round(point[j] / 10 ** power)}e${power}`);
    });
    return [x, y];
  }

  return (others, axes, editable) => {
    points = others;
    isEditable = editable;
    adding.disabled = !editable;
    takeTouches(false);
    plot.setAxes(axes.x, axes.y);
    hold(0);
  };
}
