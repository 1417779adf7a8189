// Put what a block printed, drew and recorded in the place of the build's results.

import { element } from "../dom.js";
import { t } from "../words.js";
import { withCode } from "./activity.js";
import { unfold } from "./code-box.js";

/**
 * @typedef {import("./blocks.js").Block} Block
 * @typedef {{ light: string, dark: string, width: number, height: number }} Figure
 * @typedef {object} Answer
 * @property {string} output
 * @property {string} value of its last line, if that is a bare expression
 * @property {string} warnings
 * @property {string} error where it stopped and why, if it did
 * @property {string} explanation of that error, if it is a common one
 * @property {Figure[]} figures
 * @property {Record<string, string>} sounds in base 64, by file name
 */

const PIXELS = 1.4; // to a point, as for the built figures

/**
 * @param {string} label
 * @param {string} className
 * @param {string} text
 */
function printed(label, className, text) {
  const pre = element("pre", { className, tabIndex: 0 }, element("samp", {}, text));
  const title = element("span", { className: "lesson-label" }, label);
  return text ? [element("div", { className: "lesson-result" }, title, pre)] : [];
}

/**
 * @param {Figure} figure
 * @param {string} alt
 */
const images = (figure, alt) =>
  /** @type {const} */ (["light", "dark"]).map((theme) =>
    element("img", {
      className: `only-${theme}`,
      src: `data:image/svg+xml,${encodeURIComponent(figure[theme])}`,
      alt,
      width: Math.round(figure.width * PIXELS),
      height: Math.round(figure.height * PIXELS),
    }),
  );

/**
 * @param {string} label
 * @param {string} sound
 */
const player = (label, sound) =>
  element("audio", { controls: true, ariaLabel: label, src: `data:audio/wav;base64,${sound}` });

/**
 * The page's own figure and sounds of this block. Those right below it move into it.
 * @param {Block} block
 */
function builtMedia({ root, name, results }) {
  const selector = `figure[data-cell="${name}"]`;
  results.after(...results.querySelectorAll(selector));
  while (root.nextElementSibling?.matches(selector)) root.append(root.nextElementSibling);
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * @param {Block} block
 * @param {Answer} answer
 */
function show(block, { output, value, warnings, error, explanation, figures, sounds }) {
  const { root, results } = block;
  block.showBuilt?.();
  const media = builtMedia(block);
  const built = new Map([results, ...media].map((part) => [part, [...part.childNodes]]));
  block.showBuilt = () => {
    for (const [part, children] of built) part.replaceChildren(...children);
    for (const part of media) part.classList.remove("unmade");
  };
  results.replaceChildren(
    ...(explanation ? [element("p", { className: "explanation" }, ...withCode(explanation))] : []),
    ...printed(t("Error"), "lesson-error", error),
    ...printed(t("Output"), "lesson-output", output),
    ...printed(
      t("Value of the last line (a program would need print to show it)"),
      "lesson-output last-value",
      value,
    ),
    ...printed(t("Python also warns"), "lesson-warning", warnings),
  );
  // What the page shows far from the code is also shown below the code.
  const [unplaced, unheard] = [new Set(figures), new Map(Object.entries(sounds))];
  const yours = t("The figure that your code drew");
  for (const part of media) {
    const { file = "" } = part.dataset;
    const old = [...part.querySelectorAll("img, audio")];
    if (file && file in sounds) {
      old[0].replaceWith(player(old[0].ariaLabel ?? file, sounds[file]));
      if (root.contains(part)) unheard.delete(file);
    } else if (!file && figures.length) {
      const alt = block.box.text === block.original ? old[0].getAttribute("alt") : yours;
      for (const image of old) image.remove();
      part.prepend(...images(figures[0], alt ?? yours));
      if (root.contains(part)) unplaced.delete(figures[0]);
    } else part.classList.add("unmade");
  }
  for (const figure of unplaced) {
    results.append(element("figure", { className: "lesson-figure" }, ...images(figure, yours)));
  }
  for (const [file, sound] of unheard) {
    const parts = [element("figcaption", {}, file), player(file, sound)];
    results.append(element("figure", { className: "lesson-audio" }, ...parts));
  }
}

/**
 * @param {Block} asked the block whose Run was pressed
 * @param {Block} block the one that answers: the same, or one above that failed
 * @param {Answer} answer
 */
export function showResults(asked, block, answer) {
  show(block, answer);
  const { root, line, results } = block;
  const { output, value, figures, sounds } = answer;
  const made = output || value || figures.length || Object.keys(sounds).length;
  const success = made ? t("It ran to the end.") : t("It ran to the end, and printed nothing.");
  line?.replaceChildren(answer.error ? t("It stopped with an error.") : success);
  if (block !== asked) {
    root.dataset.state = "failed";
    root.id ||= `block-${block.name}`;
    unfold(root.querySelector(".highlight") ?? root);
    const link = element("a", { href: `#${root.id}` }, t("A block above stopped with an error."));
    asked.line?.replaceChildren(link);
  } else if (root.contains(document.activeElement) && figures.length) {
    // A long editor can push the figure off the screen.
    const figure = root.querySelector(".lesson-figure") ?? results;
    figure.scrollIntoView({ block: "nearest" });
  }
}
