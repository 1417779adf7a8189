import { button, say, status } from "../dom.js";
import { readout, slider } from "../kit/controls.js";
import { descend, maxLearningRate } from "../kit/descent-maths.js";
import { descentViews } from "../kit/descent-views.js";
import { foodTruckAxes } from "../kit/line-plots.js";
import { clamp, format } from "../kit/numbers.js";
import { t } from "../words.js";
import { kindOfWalk, rateAt } from "./learning-rate-maths.js";

const STEPS = 100;
const [MIN, MAX] = [-400, -100]; // rates from 0.0001 to 0.1

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  const words = {
    crawling: t("Crawling: every step is too short."),
    good: t("Converging, with no overshoot."),
    oscillating: t("Oscillating, but still converging."),
    diverging: t("Diverging: every step lands higher."),
  };
  const limit = maxLearningRate(data);
  let position = -300;
  let [safe, unsafe] = [0, Infinity]; // the closest rates tried on each side of the limit

  const views = descentViews(root, data, { axes: foodTruckAxes(), log: true });
  const { panel } = views;
  const options = { label: t("The learning rate α"), min: MIN, max: MAX, step: 1, value: position };
  const set = slider(controls, { ...options, show: (at) => format(rateAt(at)) }, move);
  button(controls, t("Lower"), () => nudge(-1));
  button(controls, t("Higher"), () => nudge(1));
  const said = status(panel);
  const showCost = readout(panel);
  const showTried = readout(panel);
  const showLimit = readout(panel);
  controls.addEventListener("change", settle);

  /** @param {number} to */
  function move(to) {
    position = to;
    const history = descend(data, [0, 0], rateAt(position), STEPS);
    const { cost } = history[history.length - 1];
    views.draw(history);
    showCost(t("After step {}", history.length - 1), `J = ${format(cost)}`);
    say(said, words[kindOfWalk(rateAt(position), limit)]);
    if (cost < 5.2) done(1);
  }

  /** A rate counts as tried once the reader lets go, so a sweep does not find the limit. */
  function settle() {
    const rate = rateAt(position);
    if (rate < limit) safe = Math.max(safe, rate);
    else unsafe = Math.min(unsafe, rate);
    showTried(
      t("Largest that converged: {}", format(safe)),
      t("Smallest that diverged: {}", unsafe < Infinity ? format(unsafe) : "?"),
    );
    if (unsafe > 1.05 * safe) return;
    showLimit(t("The limit: {}", format(limit)));
    done(2);
  }

  /** @param {number} by */
  function nudge(by) {
    move(clamp(position + by, [MIN, MAX]));
    set(position);
    settle();
  }
  nudge(0);
}
