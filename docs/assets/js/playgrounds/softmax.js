import { group, readout, slider } from "../kit/controls.js";
import { format } from "../kit/numbers.js";
import { bars, caption, percent, picture } from "../kit/pictures.js";
import { t } from "../words.js";
import { softmax } from "./softmax-maths.js";

const DIGITS = ["3", "5", "8"];
const START = [2, 1, 0];
const LIMIT = 5;

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  const scores = [...START];
  picture(group(root, "specimen"), 8).paint(data.three);
  const steps = group(root, "softmax-steps");
  /** @type {(title: string, show: (value: number) => string) => ReturnType<typeof bars>} */
  const step = (title, show) => {
    const panel = group(steps);
    caption(panel, title);
    return bars(panel, DIGITS, show);
  };
  const showScores = step(t("Score z"), (z) => format(z, 1));
  const showPowers = step("exp(z)", (power) => format(power, power < 10 ? 2 : 0));
  const showShares = step(t("Probability p"), percent);
  const show = readout(root);
  for (const [i, digit] of DIGITS.entries()) {
    const range = { min: -LIMIT, max: LIMIT, step: 0.5, value: scores[i] };
    slider(controls, { ...range, label: t("Score of {}", digit), show: format }, (score) => {
      scores[i] = score;
      draw();
    });
  }

  function draw() {
    const powers = scores.map(Math.exp);
    const probabilities = softmax(scores);
    const loss = -Math.log(probabilities[0]);
    showScores(scores, [-LIMIT, LIMIT]);
    showPowers(powers, [0, Math.max(10, ...powers)]);
    showShares(probabilities, [0, 1]);
    show(t("The picture is a 3"), t("Loss: {}", format(loss, 2)));
    if (scores[0] === START[0] && probabilities[0] > 0.9) done(1);
    if (scores.every((score) => score === scores[0] && score !== 0)) done(2);
    if (loss > 5) done(3);
  }
  draw();
}
