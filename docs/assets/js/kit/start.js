// Replace each playground's still picture by the real thing, once that has loaded.

import { button, element } from "../dom.js";
import { t } from "../words.js";

/**
 * What a playground's default export is called with.
 * @typedef {object} Stage
 * @property {HTMLElement} root an empty element to draw in
 * @property {HTMLElement} controls for sliders and buttons. It comes below `root`'s content,
 *   stays in view on a phone, and gets a Reset that starts afresh unless it has one
 * @property {AbortSignal} signal fires at that Reset: stop timers and sounds on it
 * @property {any} data what the lesson passed to `share`
 * @property {(task: number) => void} done ticks a task of the page's list, counted from 1
 */

/** @param {HTMLElement | null} box the playground with its title and tasks, for a projector */
function offerFullScreen(box) {
  const title = box?.querySelector(".admonition-title");
  if (!box || !title || !document.fullscreenEnabled) return;
  const toggle = button(title, t("Full screen"), () =>
    document.fullscreenElement ? document.exitFullscreen() : box.requestFullscreen(),
  );
  toggle.classList.add("full-screen");
  box.onfullscreenchange = () => {
    toggle.textContent = document.fullscreenElement ? t("Leave full screen") : t("Full screen");
  };
}

/** @param {HTMLElement} stage */
async function start(stage) {
  const [script, data] = await Promise.all([
    import(`../playgrounds/${stage.dataset.script}.js`),
    fetch(stage.dataset.url ?? "").then((response) => response.json()),
  ]);
  const tasks = [...(stage.parentElement?.querySelectorAll(":scope > ol > li") ?? [])];
  const signs = tasks.map((task) =>
    (task.querySelector("p") ?? task).appendChild(
      element("strong", { className: "tick", role: "status" }),
    ),
  );
  /** @param {number} task */
  const done = (task) => {
    tasks[task - 1].classList.add("done");
    signs[task - 1].textContent ||= `✓ ${t("Done")}`;
  };
  const begin = () => {
    const root = element("div", { className: "live" });
    const controls = element("div", { className: "controls dock" });
    const life = new AbortController();
    script.default({ root, controls, signal: life.signal, data: structuredClone(data), done });
    root.append(controls);
    if (!root.querySelector(".reset")) {
      button(controls, t("Reset"), () => {
        life.abort();
        const fresh = begin();
        root.replaceWith(fresh);
        /** @type {HTMLElement} */ (fresh.querySelector(".reset")).focus({ preventScroll: true });
      }).classList.add("reset");
    }
    return root;
  };
  stage.append(begin());
  stage.classList.add("started");
  offerFullScreen(stage.parentElement);
}

for (const stage of document.querySelectorAll(".stage")) start(/** @type {HTMLElement} */ (stage));
