// A round of review. Its questions are read from the lessons' own pages, so none is out of date.

import { button, element, status } from "../dom.js";
import { isFinished, pageLinks, slugOf } from "../progress.js";
import { NOT_KEPT, nameOf, onChoice, verdictOf } from "../quiz.js";
import { keys, load, store } from "../storage.js";
import { t } from "../words.js";

const MOST_MISSED = 6; // questions in a round that the reader last got wrong
const MOST_OTHERS = 4;

/** @typedef {{ quiz: HTMLElement, name: string, link: HTMLAnchorElement }} Question */

/** From theme/scripts/shuffle-quizzes.js.
 * @type {{ shuffled: <T>(items: T[]) => T[], shuffleOptions: (quiz: Element) => void }} */
const { shuffled, shuffleOptions } = /** @type {any} */ (window);

const root = /** @type {HTMLElement} */ (document.querySelector(".review"));
root.replaceChildren();
const line = status(root);
const list = root.appendChild(element("div"));
const again = button(root, t("Another round"), async () => {
  await newRound();
  Object.assign(line, { tabIndex: -1 }).focus();
});

/** @param {string} name */
const isMissed = (name) => load(`tried.${name}`) === "wrong";

/**
 * The names of the lesson's questions that the reader has answered.
 * @param {HTMLAnchorElement} link
 */
const triedIn = (link) =>
  keys()
    .filter((key) => key.startsWith(`tried.${slugOf(link)}/`))
    .map((key) => key.slice("tried.".length));

/**
 * The lesson's questions that the reader has met: all of them, if it is finished.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<Question[]>}
 */
async function questionsOf(link) {
  const response = await fetch(link.href);
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const inner of page.querySelectorAll(".quiz a")) {
    inner.setAttribute("href", new URL(inner.getAttribute("href") ?? "", link.href).href);
  }
  return /** @type {HTMLElement[]} */ ([...page.querySelectorAll(".quiz[data-id]")])
    .map((quiz) => ({ quiz, name: nameOf(slugOf(link), quiz), link }))
    .filter(({ name }) => isFinished(slugOf(link)) || load(`tried.${name}`));
}

async function chooseQuestions() {
  const studied = pageLinks().filter((link) => isFinished(slugOf(link)) || triedIn(link).length);
  const weak = studied.filter((link) => triedIn(link).some(isMissed));
  const rest = shuffled(studied.filter((link) => !weak.includes(link))).slice(0, MOST_OTHERS);
  const questions = shuffled((await Promise.all([...weak, ...rest].map(questionsOf))).flat());
  const missed = questions.filter(({ name }) => isMissed(name));
  const known = questions.filter(({ name }) => !isMissed(name));
  // Take one from each lesson before a second from any.
  const firsts = known.filter((each) => each === known.find(({ link }) => link === each.link));
  return { missed, others: [...new Set([...firsts, ...known])].slice(0, MOST_OTHERS) };
}

/** @param {Question} question */
function ask({ quiz, name, link }) {
  const title = [...link.children].find((part) => !part.matches(".tick"))?.textContent ?? "";
  const source = element("a", { href: link.href }, title.trim());
  const card = element("div", {}, element("p", { className: "quiz-source" }, source), quiz);
  const outcome = status(card);
  shuffleOptions(quiz);
  onChoice(quiz, (option) => {
    if (quiz.dataset.tried) return;
    quiz.dataset.tried = verdictOf(option);
    if (!store({ [`tried.${name}`]: verdictOf(option) })) outcome.append(NOT_KEPT);
  });
  return card;
}

export async function newRound() {
  try {
    const { missed, others } = await chooseQuestions();
    const asked = missed.slice(0, MOST_MISSED);
    list.replaceChildren(...shuffled([...asked, ...others]).map(ask));
    again.hidden = !list.children.length;
    line.textContent = again.hidden
      ? t("Nothing to review yet. Answer a lesson's questions, and come back.")
      : t("Questions that you got wrong: {}. Others mixed in: {}.", asked.length, others.length);
    const left = missed.length - asked.length;
    if (left) line.append(" ", t("Mistakes left for later rounds: {}.", left));
  } catch {
    again.hidden = false;
    line.textContent = t("The questions could not be loaded. Check your connection.");
  }
}

newRound();
