// A plain SVG plot. Each method adds one mark, and returns the function that moves it.

import { say } from "../dom.js";
import { clamp, format, tickLabels, ticks } from "./numbers.js";

/** @import { Point, Span } from "./numbers.js" */
/** @typedef {{ span: Span, label: string, log?: boolean }} Axis */

const WIDTH = 320;
const MARGIN = { left: 50, right: 12, top: 10, bottom: 38 };
/** The height at which a plot's drawing area is square. */
export const SQUARE = WIDTH - MARGIN.left - MARGIN.right + MARGIN.top + MARGIN.bottom;
const TICK_ROOM = 30; // between the vertical axis and its label
const FONT_SIZE = 12;
/** @type {Span} */
const DRAWABLE = [-1e6, 1e6]; // browsers lose shapes that reach much further
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function add(parent, tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return parent.appendChild(made);
}

/**
 * Most marks do not move at most redraws, and a browser lays out whatever is set.
 * @type {(mark: Element, name: string, value: string) => void}
 */
function update(mark, name, value) {
  if (mark.getAttribute(name) !== value) mark.setAttribute(name, value);
}

/**
 * How far along its axis a value lies, from 0 to 1.
 * @param {Axis} axis
 * @param {number} value
 */
function share({ span, log }, value) {
  if (log) return Math.log(value / span[0]) / Math.log(span[1] / span[0]);
  return (value - span[0]) / (span[1] - span[0]);
}

/**
 * @param {Axis} axis
 * @param {number} room for a tick's label, in digits and signs
 */
function axisTicks({ span, log }, room) {
  if (!log) return { values: ticks(span), ...tickLabels(ticks(span), room) };
  const values = ticks([Math.log10(span[0]), Math.log10(span[1])], 1).map((p) => 10 ** p);
  return { values, texts: values.map((value) => format(value)), note: "" };
}

/**
 * The attributes that keep a text within `room`: smaller type first, then narrower letters.
 * Its width is estimated, because a plot is drawn before it is on the page.
 * @type {(text: string, room: number) => Record<string, string | number>}
 */
function fitted(text, room) {
  /** @param {string} letter */
  const ems = (letter) => (letter >= "\u2e80" ? 1 : /[ .,:()fijlrt]/.test(letter) ? 0.33 : 0.6);
  const width = FONT_SIZE * [...text].reduce((sum, letter) => sum + ems(letter), 0);
  if (width <= room) return {};
  const size = FONT_SIZE * Math.max(room / width, 0.75);
  return { "font-size": size, textLength: room, lengthAdjust: "spacingAndGlyphs" };
}

export class Plot {
  #drawnAxes = "";

  /**
   * A mark's `look` is a list of classes: a colour (data, model, path, optimum,
   * contrast, guide), and any of thin, dashed, faint and filled.
   * @param {Element} parent
   * @param {{ label: string, x: Axis, y: Axis, height?: number }} options
   *   `label` says what the plot shows
   */
  constructor(parent, { label, x, y, height = 240 }) {
    this.width = WIDTH - MARGIN.left - MARGIN.right;
    this.height = height - MARGIN.top - MARGIN.bottom;
    const viewBox = `${-MARGIN.left} ${-MARGIN.top} ${WIDTH} ${height}`;
    const attributes = { viewBox, class: "plot", role: "group", "aria-label": label };
    this.svg = /** @type {SVGSVGElement} */ (add(parent, "svg", attributes));
    this.axes = add(this.svg, "g", { class: "axes", "aria-hidden": "true" });
    this.area = add(this.svg, "svg", { width: this.width, height: this.height });
    this.x = x;
    this.y = y;
    this.setAxes(x, y);
  }

  /**
   * Marks stay where they were on the screen until they are drawn again.
   * @param {Axis} x
   * @param {Axis} y
   */
  setAxes(x, y) {
    const wanted = JSON.stringify([x, y]);
    if (wanted === this.#drawnAxes) return;
    this.#drawnAxes = wanted;
    Object.assign(this, { x, y });
    this.axes.replaceChildren();
    add(this.axes, "path", { d: `M0 0V${this.height}H${this.width}` });
    /** @type {(text: string, room: number, attributes: Record<string, string | number>) => void} */
    const write = (text, room, attributes) => {
      add(this.axes, "text", { ...attributes, ...fitted(text, room) }).textContent = text;
    };
    const [across, up] = [axisTicks(x, 7), axisTicks(y, 4)];
    for (const [i, tick] of across.values.entries()) {
      const at = share(x, tick) * this.width;
      const room = Math.min(
        this.width / across.values.length,
        2 * (this.width + MARGIN.right - at),
      );
      write(across.texts[i], room, { x: at, y: this.height + 15 });
    }
    for (const [i, tick] of up.values.entries()) {
      write(up.texts[i], TICK_ROOM, {
        x: -5,
        y: (1 - share(y, tick)) * this.height + 4,
        class: "end",
      });
    }
    write(x.label + across.note, this.width + 2 * MARGIN.right, {
      x: this.width / 2,
      y: this.height + 32,
    });
    write(y.label + up.note, this.height + 2 * MARGIN.top, {
      x: -this.height / 2,
      y: -38,
      transform: "rotate(-90)",
    });
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  pixel([x, y]) {
    const across = share(this.x, x) * this.width;
    const down = (1 - share(this.y, y)) * this.height;
    return [clamp(across, DRAWABLE), clamp(down, DRAWABLE)];
  }

  /** @param {Point[]} points */
  #coordinates(points) {
    const found = [];
    for (const point of points) {
      const [x, y] = this.pixel(point);
      if (!Number.isNaN(x + y)) found.push(`${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`);
    }
    return found;
  }

  /** @param {string} look */
  dots(look, radius = 2.5) {
    const path = add(this.area, "path", { class: look, style: `stroke-width:${2 * radius}px` });
    /** @param {Point[]} points */
    return (points) => {
      const dots = this.#coordinates(points).map((at) => `M${at}h0`);
      update(path, "d", dots.join(""));
    };
  }

  /** @param {string} look */
  lines(look) {
    const path = add(this.area, "path", { class: look });
    /** @param {Point[][]} lines any number of lines, each through its points */
    return (lines) => {
      const drawn = lines.map((line) => this.#coordinates(line).join("L")).filter(Boolean);
      update(path, "d", drawn.map((line) => `M${line}`).join(""));
    };
  }

  /** @param {string} look */
  arrow(look) {
    const path = add(this.area, "path", { class: look });
    /** @type {(from: Point, to: Point) => void} */
    return (from, to) => {
      const [[x0, y0], [x1, y1]] = [this.pixel(from), this.pixel(to)];
      const size = Math.min(8, Math.hypot(x1 - x0, y1 - y0));
      const [left, right] = [-0.45, 0.45].map((turn) => {
        const angle = Math.atan2(y1 - y0, x1 - x0) + turn;
        return `${x1 - size * Math.cos(angle)} ${y1 - size * Math.sin(angle)}`;
      });
      update(path, "d", size > 0 ? `M${x0} ${y0}L${x1} ${y1}M${left}L${x1} ${y1}L${right}` : "");
    };
  }

  /** @param {string} look may hold start or end, to align the text */
  text(look) {
    const label = add(this.area, "text", { class: look, dy: "0.35em" });
    /** @type {(point: Point, text: string) => void} */
    return (point, text) => {
      update(label, "transform", `translate(${this.#coordinates([point])[0] ?? "-99 0"})`);
      say(label, text);
    };
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  #inside([x, y]) {
    return [clamp(x, this.x.span), clamp(y, this.y.span)];
  }

  /**
   * Where a pointer is, on axes that are not logarithmic.
   * @param {MouseEvent} event
   */
  #pointAt({ clientX, clientY }) {
    const at = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const [[left, right], [bottom, top]] = [this.x.span, this.y.span];
    const x = left + (at.x / this.width) * (right - left);
    return this.#inside([x, top - (at.y / this.height) * (top - bottom)]);
  }

  /**
   * A click or tap on the plot. Give keyboards another way to do the same.
   * @param {(point: Point) => void} onPick
   */
  onPick(onPick) {
    this.svg.classList.add("pickable");
    this.svg.addEventListener("click", (event) => {
      if (!(/** @type {Element} */ (event.target).closest(".handle"))) onPick(this.#pointAt(event));
    });
  }

  /**
   * A point that moves by mouse, touch and arrow keys (with Shift, ten times as far).
   * @param {string} look
   * @param {string} label
   * @param {(point: Point) => void} onMove should draw the handle at its new place
   */
  handle(look, label, onMove) {
    const attributes = {
      class: `handle ${look}`,
      tabindex: 0,
      role: "slider",
      "aria-label": label,
    };
    const handle = add(this.svg, "g", attributes);
    add(handle, "circle", { r: 22, class: "reach" });
    add(handle, "circle", { r: 7 });
    /** @type {Point} */
    let place = [0, 0];
    handle.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (handle.hasPointerCapture(event.pointerId)) onMove(this.#pointAt(event));
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [x, y] = [this.x.span, this.y.span].map(
        ([low, high], i) =>
          place[i] + (ARROWS[event.key][i] * (high - low)) / (event.shiftKey ? 10 : 100),
      );
      onMove(this.#inside([x, y]));
    });
    /** @param {Point} point one that is off the plot is drawn at its edge */
    return (point) => {
      place = this.#inside(point);
      handle.setAttribute("transform", `translate(${this.#coordinates([place])[0] ?? "0 0"})`);
      handle.classList.toggle("faint", place[0] !== point[0] || place[1] !== point[1]);
      handle.ariaValueNow = String(Math.round(100 * share(this.y, place[1])));
      handle.ariaValueText = point.map((value) => format(value, 2)).join(", ");
    };
  }
}
