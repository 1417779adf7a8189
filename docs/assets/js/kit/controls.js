// The controls that playgrounds share: native elements, each with its label.

import { button, element, say } from "../dom.js";
import { t } from "../words.js";

/**
 * @param {Element} parent
 * @param {string} [className] such as "plots", to set them side by side, or "controls", for a row
 */
export const group = (parent, className = "") => parent.appendChild(element("div", { className }));

export const wantsLessMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {Element} parent
 * @param {{ label: string, min: number, max: number, step: number, value: number,
 *   show: (value: number) => string }} options
 * @param {(value: number) => void} onChange
 * @returns {(value: number) => void} moves the slider, without calling onChange
 */
export function slider(parent, { label, min, max, step, value, show }, onChange) {
  const input = element("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}` });
  const shown = element("b", { ariaHidden: "true" });
  parent.append(
    element("label", { className: "slider" }, element("span", {}, label), shown, input),
  );
  /** @param {number} to */
  const set = (to) => {
    input.value = `${to}`;
    input.ariaValueText = show(to);
    say(shown, show(to));
  };
  input.oninput = () => {
    set(input.valueAsNumber);
    onChange(input.valueAsNumber);
  };
  set(value);
  return set;
}

/**
 * @param {Element} parent
 * @param {string} label
 * @param {(on: boolean) => void} onChange
 */
export function toggle(parent, label, onChange) {
  const input = element("input", { type: "checkbox", onchange: () => onChange(input.checked) });
  parent.append(element("label", { className: "toggle" }, input, label));
  return input;
}

/**
 * Numbers that change at every move: shown, but not spoken.
 * @param {Element} parent
 */
export function readout(parent) {
  const line = parent.appendChild(element("p", { className: "readout" }));
  /** @param {...string} items each is kept on one line where it fits */
  return (...items) => {
    if (items.length !== line.children.length) {
      line.replaceChildren(...items.map(() => element("span")));
    }
    for (const [i, item] of items.entries()) say(line.children[i], item);
  };
}

/**
 * Step, Play and Reset. For a reader who wants less motion, Play jumps to the end.
 * @param {Element} parent
 * @param {{ step: () => boolean, draw: () => void, reset: () => void,
 *   pace?: (frame: number) => number, interval?: number }} walk `step` returns false
 *   once there is nothing left to do; `pace` says how many steps a frame takes
 * @returns {() => void} pauses
 */
export function player(parent, { step, draw, reset, pace = () => 1, interval = 60 }) {
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    say(play, t("Play"));
  };
  /** @param {number} steps */
  const advance = (steps) => {
    let going = true;
    for (let taken = 0; going && taken < steps; taken++) going = step();
    if (!going) pause();
    draw();
  };
  button(parent, t("Step"), () => {
    pause();
    advance(1);
  });
  const play = button(parent, t("Play"), () => {
    if (timer) return pause();
    if (wantsLessMotion()) return advance(Infinity);
    let frame = 0;
    play.textContent = t("Pause");
    timer = setInterval(() => advance(pace(frame++)), interval);
  });
  button(parent, t("Reset"), () => {
    pause();
    reset();
    draw();
  }).classList.add("reset");
  return pause;
}
