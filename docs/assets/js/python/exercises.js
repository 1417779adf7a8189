// Turn each exercise's starter, and the checker's box, into an editor with Run and Check.

import { button, element } from "../dom.js";
import { load, store } from "../storage.js";
import { language, t } from "../words.js";
import { activity, withCode } from "./activity.js";
import { codeBox } from "./code-box.js";
import { draft } from "./drafts.js";

/** @param {HTMLElement} root */
function start(root) {
  const { name = "", runtime, editor } = root.dataset;
  if (!runtime) return; // built without Python: the page offers the download
  const controls = element("div", { className: "controls" });
  const explanation = element("p", { className: "explanation" });
  const output = element("pre", { className: "editor-output", tabIndex: 0 });
  const links = element("ul");
  if (name) button(controls, t("Run"), () => send("run"));
  button(controls, t("Check"), () => send("check"));
  const { node, line, start } = activity(root, controls);
  const box = codeBox({
    draft: draft(name, root.querySelector("pre code")?.textContent ?? ""),
    editor,
    labels: { reset: t("Reset"), undo: t("Undo reset") },
    // Typing keeps an error in view, to mend it by, but clears a pass, which was for other code.
    onChange: (isTyped) => (!isTyped || line.dataset.verdict === "0") && clear(),
    onRun: () => send(name ? "run" : "check"),
  });

  function showPass() {
    const title = root.closest(".exercise")?.querySelector(".admonition-title:not(:has(.tick))");
    if (load(`passed.${name}`) !== "yes") return;
    title?.append(element("span", { className: "tick" }, `✓ ${t("Passed")}`));
  }
  function clear() {
    delete line.dataset.verdict;
    for (const part of [line, explanation, output, links]) part.textContent = "";
  }
  /** @param {string} action */
  function send(action) {
    if (root.dataset.state === "running") return;
    clear();
    start(async ({ call }) => {
      const request = { action, name, code: box.text, language };
      const answer = await call("mlsteps.tools.check.browser.answer", request);
      if (action === "check" && box.text !== request.code) {
        throw new Error(t("The code has changed since. Check it again."));
      }
      line.replaceChildren(...withCode(answer.headline));
      if (action === "check") line.dataset.verdict = String(answer.status);
      if (name && line.dataset.verdict === "0") store({ [`passed.${name}`]: "yes" });
      showPass();
      explanation.append(...withCode(answer.explanation ?? ""));
      output.append(...(action === "check" ? withCode(answer.text) : [answer.text]));
      for (const [title, path] of answer.links ?? []) {
        const href = new URL(`../../../${path}`, import.meta.url).href;
        const text = withCode(t("Read again: {}", title));
        links.append(element("li", {}, element("a", { href }, ...text)));
      }
      return true;
    });
  }
  showPass();
  controls.append(box.resets);
  root.classList.add("started");
  root.prepend(
    element("div", {}, box.node, controls, box.notice, node, explanation, output, links),
  );
}

for (const root of document.querySelectorAll(".editor")) start(/** @type {HTMLElement} */ (root));
