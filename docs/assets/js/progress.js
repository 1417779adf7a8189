// Ticks beside finished lessons, and a way to continue from the home page.

import { element } from "./dom.js";
import { load, showStored } from "./storage.js";
import { t } from "./words.js";

/** @param {HTMLAnchorElement} link */
export const slugOf = (link) => link.pathname.split("/").filter(Boolean).at(-1) ?? "";

/** @param {string} slug */
export const isFinished = (slug) => load(`finished.${slug}`) === "yes";

/** @param {string} selector */
const links = (selector) =>
  /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(selector)]).filter(
    (link) => !link.hash,
  );

export const pageLinks = () => links(".md-nav--primary a.md-nav__link");

export function tickLinks() {
  for (const link of [...pageLinks(), ...links(".cards ol a")]) {
    link.querySelector(".tick")?.remove();
    if (isFinished(slugOf(link))) {
      link.append(
        element("span", { className: "tick", role: "img", ariaLabel: t("finished") }, "✓"),
      );
    }
  }
}

/** The lesson worked on last, or the next one on the main path; after them all, the review. */
function nextStep() {
  const lessons = links(".cards ol li:not(.unnumbered) a");
  const last = lessons.findIndex((link) => slugOf(link) === load("last"));
  if (last < 0 && !lessons.map(slugOf).some(isFinished)) return null;
  const next = [...lessons.slice(Math.max(last, 0)), ...lessons].find(
    (link) => !isFinished(slugOf(link)) && (link === lessons[last] || !link.closest(".optional")),
  );
  if (next) return { href: next.href, textContent: t("Continue: {}", next.textContent ?? "") };
  return { href: "review/", textContent: t("All finished. Review the course") };
}

function offerToContinue() {
  document.querySelector(".continue")?.remove();
  const start = document.querySelector(".hero .md-button");
  if (!start) return;
  const [step, className] = [nextStep(), "md-button md-button--primary continue"];
  start.classList.toggle("md-button--primary", !step);
  if (step) start.before(element("a", { className, ...step }));
}

export function showProgress() {
  showStored(tickLinks);
  showStored(offerToContinue);
}
