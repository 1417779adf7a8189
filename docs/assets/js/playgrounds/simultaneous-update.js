import { say, status } from "../dom.js";
import { group, slider } from "../kit/controls.js";
import { bowl, contour, cost, gradient } from "../kit/line-maths.js";
import { mapPlot } from "../kit/line-plots.js";
import { clamp, format } from "../kit/numbers.js";
import { SQUARE } from "../kit/plot.js";
import { t } from "../words.js";
import { distance, staircase, walks } from "./simultaneous-update-maths.js";

/** @import { Point, Span } from "../kit/numbers.js" */

/** @type {Span} */
const SPAN = [-1.5, 4.5]; // of both axes, so that right angles look right
const LEVELS = [0.35, 0.7, 1.5, 5, 10];
const NEAR = 0.1; // this close to the star counts as on it
const FAR = 100; // a walk is drawn no further out
const ARROW = 0.8; // the gradient's drawn length

/** @type {(point: Point, rise: number) => Point} a place for a label, inside the plot */
const beside = ([w, b], rise) => [clamp(w, [-0.6, 3.6]), clamp(b + rise, [-1.3, 4.3])];

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  /** @type {Point} */
  let start = [1.1, -0.4];
  let [rate, steps] = [0.5, 1];
  const shape = bowl(data);

  const map = mapPlot(group(root, "plots"), { w: SPAN, b: SPAN, height: SQUARE });
  map.draw(data, LEVELS);
  const { plot } = map;
  const ring = plot.lines("data thin");
  const [straight, stairs] = ["path", "contrast"].map((look) => ({
    line: plot.lines(look),
    dots: plot.dots(look, 3.5),
  }));
  const arrow = plot.arrow("");
  const names = ["path", "contrast", ""].map((look) => plot.text(look));
  const handle = plot.handle("data", t("Start of both walks"), move);
  plot.onPick(move);

  const rates = { label: t("Learning rate"), min: 0.1, max: 1.1, step: 0.05, value: rate };
  slider(controls, { ...rates, show: (value) => format(value, 2) }, (value) => {
    rate = value;
    draw();
  });
  const counts = { label: t("Steps taken"), min: 1, max: 30, step: 1, value: steps };
  slider(controls, { ...counts, show: format }, (value) => {
    steps = value;
    draw();
  });
  const state = status(root);

  /** @param {Point} to */
  function move(to) {
    start = to;
    draw();
  }

  /** @param {Point[]} points */
  const drawable = (points) => points.filter((point) => distance(point, shape.best) < FAR);

  /** @param {ReturnType<typeof walks>} both */
  function drawWalks({ simultaneous, sequential }) {
    straight.line([drawable(simultaneous)]);
    straight.dots(simultaneous);
    stairs.line([staircase(sequential)]);
    stairs.dots(sequential);
    // One name goes above its first step and one below, so that they never overlap.
    const [[w, b], [, otherB]] = [simultaneous[1], sequential[1]];
    const rise = b > otherB ? 0.3 : -0.3;
    const outermost = (b > otherB ? Math.min : Math.max)(otherB, start[1]);
    names[0](beside([w, clamp(b, [-1, 4])], rise), t("simultaneous"));
    names[1](beside([w, clamp(outermost, [-1, 4])], -rise), t("sequential"));
  }

  /** @param {Point} derivatives */
  function drawGradient([dw, db]) {
    const scale = Math.min(ARROW / Math.hypot(dw, db), 5);
    /** @type {Point} */
    const tip = [start[0] + scale * dw, start[1] + scale * db];
    arrow(start, tip);
    const named = distance(start, tip) > ARROW / 2;
    names[2](beside(tip, db < 0 ? -0.25 : 0.25), named ? t("gradient") : "");
  }

  /**
   * Ticks the tasks that are met, and puts the state into words.
   * @param {ReturnType<typeof walks>} both
   * @param {Point} derivatives
   */
  function judge({ simultaneous, sequential }, [dw, db]) {
    const moves = distance(start, shape.best) >= NEAR;
    const agree = moves && Math.abs(dw) < 0.2 * Math.abs(db);
    const climbs = cost(data, simultaneous[steps]) > cost(data, start);
    /** @param {Point[]} points */
    const arrives = (points) => distance(points[steps], shape.best) < NEAR;
    if (agree) done(1);
    if (moves && climbs && arrives(sequential)) {
      done(2);
      return t("The simultaneous rule diverges. The sequential rule reaches the star.");
    }
    if (climbs && !arrives(simultaneous)) return t("The simultaneous rule diverges.");
    if (!moves) return t("Both derivatives are almost zero here, so neither rule goes far.");
    if (arrives(simultaneous) && arrives(sequential)) return t("Both rules reach the star.");
    if (agree)
      return t("The first steps agree: w hardly moves, so the derivative for b stays put.");
    if (db * (sequential[1][1] - start[1]) > 0) return t("The first steps move b opposite ways.");
    return t("Only the simultaneous step goes straight against the gradient.");
  }

  function draw() {
    const both = walks(data, start, rate, steps);
    const derivatives = gradient(data, start);
    handle(start);
    ring([contour(shape, cost(data, start))]);
    drawWalks(both);
    drawGradient(derivatives);
    say(state, judge(both, derivatives));
  }
  draw();
}
