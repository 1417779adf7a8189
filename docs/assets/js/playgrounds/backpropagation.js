import { button, element, say, status } from "../dom.js";
import { group } from "../kit/controls.js";
import { argmax } from "../kit/numbers.js";
import { bars, caption, percent, picture } from "../kit/pictures.js";
import { t } from "../words.js";
import { toPixels } from "./backpropagation-maths.js";
import { drawingPad } from "./backpropagation-pad.js";
import { forward } from "./neural-networks-maths.js";

const DIGITS = [..."0123456789"];
const BRIGHTEST = 3; // few activations are larger

/** @param {import("../kit/start.js").Stage} stage */
export default function ({ root, controls, data, done }) {
  const named = new Set();
  const reader = group(root, "digit-reader");
  const desk = group(reader, "desk");
  const clearPad = drawingPad(desk, t("Pad for drawing a digit"), (strokes, isLifted) =>
    read(toPixels(strokes), isLifted),
  );
  const inside = group(desk);
  const [seen, hidden] = [t("What it sees"), t("Hidden units")].map((title) => {
    caption(inside, title);
    return picture(inside, 8);
  });
  const verdict = status(reader);
  const showBars = bars(reader, DIGITS, (p) => (p < 0.05 ? "" : percent(p)));
  const gallery = group(reader, "gallery");
  for (const { counts, digit } of data.gallery) {
    const pixels = counts.map((/** @type {number} */ count) => count / 16);
    const choice = element("button", { type: "button", ariaLabel: t("A handwritten {}", digit) });
    const { canvas, paint } = picture(gallery.appendChild(choice), 8);
    paint(pixels);
    choice.onclick = () => {
      clearPad(canvas);
      read(pixels, true);
    };
  }
  button(controls, t("Clear the pad"), clear);

  /** @type {(pixels: number[], isFinished: boolean) => void} */
  function read(pixels, isFinished) {
    const { activations, probabilities } = forward(data.network, pixels);
    seen.paint(pixels);
    hidden.paint(activations.map((a) => -a / BRIGHTEST));
    showBars(probabilities, [0, 1]);
    if (!isFinished) return;
    const digit = argmax(probabilities);
    say(verdict, t("It reads {} (probability {})", digit, percent(probabilities[digit])));
    named.add(digit);
    if (probabilities[digit] > 0.9) done(1);
    if (named.size >= 5) done(2);
    if (probabilities[digit] < 0.7) done(3);
  }

  function clear() {
    clearPad();
    for (const { paint } of [seen, hidden]) paint(Array(64).fill(0));
    showBars(Array(10).fill(0), [0, 1]);
    say(verdict, t("Draw a digit in the square"));
  }
  clear();
}
