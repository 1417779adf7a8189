// A quiz's options are folds. The build gives each question a `data-id`, which is the same in
// both languages and changes with its text. An option's `data-place` is its place in the source.

import { load } from "./storage.js";
import { t } from "./words.js";

export const NOT_KEPT = t(
  "This browser cannot save your progress: its storage is full or blocked.",
);

/** @param {Element} quiz */
export const optionsOf = (quiz) =>
  /** @type {HTMLDetailsElement[]} */ ([...quiz.querySelectorAll(":scope > details")]);

/** @param {Element} option */
export const verdictOf = (option) => (option.matches(".right") ? "right" : "wrong");

/**
 * @param {string} slug
 * @param {HTMLElement} quiz
 */
export const nameOf = (slug, quiz) => `${slug}/${quiz.dataset.id}`;

/**
 * The places of the options that the reader chose in the lesson.
 * @param {string} name
 */
export const chosen = (name) => load(`answer.${name}`)?.split(",") ?? [];

/**
 * Only the reader's own choice counts: printing and the browser's Find open folds too.
 * @param {Element} quiz
 * @param {(option: HTMLDetailsElement) => void} choose
 */
export function onChoice(quiz, choose) {
  for (const option of optionsOf(quiz)) {
    option.querySelector("summary")?.addEventListener("click", () => option.open || choose(option));
  }
}
