import { say, status } from "../dom.js";
import { group, readout, slider } from "../kit/controls.js";
import { format, linspace } from "../kit/numbers.js";
import { Plot } from "../kit/plot.js";
import { t } from "../words.js";
import { bowl, secant } from "./derivatives-maths.js";

/** @import { Point, Span } from "../kit/numbers.js" */

const NUDGES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1.5, 2];
const SMALL = 0.01;

/**
 * The curve and its secant. `origin` is the point of the curve that is drawn at (0, 0).
 * @param {Plot} plot
 */
function secantView(plot) {
  const [curve, line, corner] = ["guide", "contrast", "path dashed"].map((look) =>
    plot.lines(look),
  );
  const [here, there] = [6, 3.5].map((radius) => plot.dots("path", radius));
  /** @type {(w: number, h: number, origin: number) => void} */
  return (w, h, origin) => {
    /** @type {(across: number) => Point} */
    const onCurve = (across) => [across, bowl(origin + across) - bowl(origin)];
    const [from, to] = [onCurve(w - origin), onCurve(w - origin + h)];
    const { ratio } = secant(w, h);
    curve([linspace(plot.x.span, 61).map(onCurve)]);
    line([plot.x.span.map((across) => [across, from[1] + ratio * (across - from[0])])]);
    corner([[from, [to[0], from[1]], to]]);
    here([from]);
    there([to]);
  };
}

/** @type {(w: number, h: number) => string} */
function verdict(w, h) {
  if (h > SMALL) return t("Make h smaller, and watch the line close in on the curve.");
  if (w === 0) return t("The curve is level here: the derivative is 0.");
  return w > 0
    ? t("Uphill to the right: the derivative is {}.", format(2 * w))
    : t("Downhill to the right: the derivative is {}.", format(2 * w));
}

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  let [w, nudge] = [data.start, NUDGES.length - 1];
  const plots = group(root, "plots");
  const whole = new Plot(plots, {
    label: t("The bowl, and a line through two of its points"),
    x: { span: [-4, 5.5], label: "w" },
    y: { span: [-4, 28], label: "J = w²" },
    height: 200,
  });
  const label = t("A close-up of the nudge");
  const close = new Plot(plots, { label, x: whole.x, y: whole.y, height: 170 });
  const [drawWhole, drawClose] = [whole, close].map(secantView);
  const show = readout(root);
  const said = status(root);

  const places = { label: t("Place w"), min: -3, max: 3, step: 0.25, value: w };
  slider(controls, { ...places, show: format }, (value) => {
    w = value;
    draw();
  });
  const sizes = { label: t("Nudge h"), min: 0, max: nudge, step: 1, value: nudge };
  slider(controls, { ...sizes, show: (at) => format(NUDGES[at]) }, (value) => {
    nudge = value;
    draw();
  });

  function draw() {
    const h = NUDGES[nudge];
    const { rise, ratio } = secant(w, h);
    // Both axes shrink with h, so that a given steepness always looks the same.
    /** @type {(low: number, high: number) => Span} */
    const inNudges = (low, high) => [low * h, high * h];
    close.setAxes(
      { span: inNudges(-0.6, 1.4), label: t("Close-up: change in w") },
      { span: inNudges(-9, 11), label: t("Rise in J") },
    );
    drawWhole(w, h, 0);
    drawClose(w, h, w);
    show(t("rise = {}", format(rise)), t("rise ÷ h = {}", format(ratio)));
    say(said, verdict(w, h));
    if (h > SMALL) return;
    if (w === data.start) done(1);
    if (rise < 0) done(2);
    if (w === 0) done(3);
  }
  draw();
}
