// What a lesson's page remembers (answers, finishing, the place to continue from), and printing.

import { button, element, status } from "./dom.js";
import { isFinished, tickLinks } from "./progress.js";
import { chosen, NOT_KEPT, nameOf, onChoice, optionsOf, verdictOf } from "./quiz.js";
import { showStored, store } from "./storage.js";
import { t } from "./words.js";

const GLANCE = 30_000; // milliseconds; a reader who still scrolls after this long is reading

const article = /** @type {HTMLElement} */ (document.querySelector("article"));
const { lesson: slug = "", numbered } = /** @type {HTMLElement} */ (
  article.querySelector(".lesson-bar")
).dataset;
const isNumbered = numbered !== undefined;
const quizzes = /** @type {HTMLElement[]} */ ([...article.querySelectorAll(".quiz[data-id]")]);
const row = article.appendChild(element("p", { className: "controls lesson-end" }));
const warning = status(article);

/**
 * @param {Record<string, string | null>} entries
 * @param {Element} place the warning goes after this, where the reader is looking
 */
function keep(entries, place) {
  const isKept = store(entries);
  if (!isKept) place.after(warning);
  warning.textContent = isKept ? "" : NOT_KEPT;
  refresh();
}

function refresh() {
  tickLinks();
  row.querySelector(".finish button")?.setAttribute("aria-pressed", String(isFinished(slug)));
}

/** @param {HTMLElement} quiz */
const chosenOptions = (quiz) =>
  optionsOf(quiz).filter(({ dataset }) => chosen(nameOf(slug, quiz)).includes(dataset.place ?? ""));

function showAnswers() {
  for (const option of quizzes.flatMap(chosenOptions)) option.open = true;
}

/**
 * @param {HTMLElement} quiz
 * @param {HTMLDetailsElement} option
 */
function answer(quiz, option) {
  const name = nameOf(slug, quiz);
  const places = new Set([...chosen(name), option.dataset.place]);
  const entries = { [`answer.${name}`]: [...places].join() };
  if (!chosen(name).length) entries[`tried.${name}`] = verdictOf(option);
  const rightOnes = [option, ...quizzes.flatMap(chosenOptions)].filter((o) => o.matches(".right"));
  const areAllRight = quizzes.every((each) => rightOnes.some((right) => each.contains(right)));
  if (isNumbered && areAllRight && option.matches(".right")) entries[`finished.${slug}`] = "yes";
  keep(entries, quiz);
}

/** A lesson becomes the one to continue from once the reader works in it, or reads on. */
function watchForWork() {
  const note = () => store({ last: slug });
  article.addEventListener("input", note);
  article.addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest(".quiz, .stage, .cell, .editor, .finish")) note();
  });
  addEventListener("scroll", () => performance.now() > GLANCE && note());
}

/** @param {boolean} withAnswers */
async function printLesson(withAnswers) {
  // Paper gets the light figures, and those far down the page have not been fetched yet.
  const loading = [...article.querySelectorAll("img")]
    .filter((image) => !image.matches(".only-dark"))
    .map((image) => Object.assign(image, { loading: "eager" }).decode());
  await Promise.allSettled(loading);
  article.classList.toggle("with-answers", withAnswers);
  print();
}

for (const quiz of quizzes) {
  // An option that is open already was chosen while this script was on its way.
  for (const option of optionsOf(quiz)) if (option.open) answer(quiz, option);
  onChoice(quiz, (option) => answer(quiz, option));
}
if (isNumbered) {
  const place = row.appendChild(element("span", { className: "finish" }));
  button(place, t("I have finished this lesson"), () =>
    keep({ [`finished.${slug}`]: isFinished(slug) ? null : "yes" }, row),
  );
  watchForWork();
}
button(row, t("Print a worksheet"), () => printLesson(false));
button(row, t("Print with answers"), () => printLesson(true));
addEventListener("afterprint", () => article.classList.remove("with-answers"));
showStored(showAnswers);
showStored(refresh);
