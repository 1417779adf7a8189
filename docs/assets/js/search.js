// The search dialog. Not a module, because browsers refuse modules from disk.
// lessonkit/pages/search.py makes the index, and theme/partials/search.html the dialog.

/**
 * @typedef {[anchor: string, heading: string, text: string]} Section
 * @typedef {[title: string, address: string, sections: Section[]]} IndexedPage
 * @typedef {{ pages: IndexedPage[], names: [name: string, page: number, anchor: string][] }} Index
 * @typedef {{ page: IndexedPage, section: Section, score: number }} Hit
 */

(() => {
  const MOST_HITS = 12;

  /**
   * Case, width, spacing and punctuation make no difference: "K 均值" is "k均值".
   * @param {string} text
   */
  const squeeze = (text) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/^\s*the\s+/, "")
      .replace(/[^\p{L}\p{N}]/gu, "");

  /** @type {Map<string, string>} */
  const squeezed = new Map();
  /** @param {string} text of the index, which every keystroke reads again */
  const plain = (text) => squeezed.get(text) ?? (squeezed.set(text, squeeze(text)).get(text) || "");

  /**
   * The name itself is best; then one that is being typed, or that the query contains.
   * @type {(name: string, query: string) => number}
   */
  function nameScore(name, query) {
    if (name === query) return 1000;
    const overlap = Math.min(name.length, query.length) / Math.max(name.length, query.length);
    if (name.startsWith(query)) return 300 + 300 * overlap;
    const isLongEnough = name.length > (/^\w+$/.test(name) ? 3 : 1);
    const isInside = name.includes(query) || (isLongEnough && query.includes(name));
    return isInside ? 100 + 300 * overlap : 0;
  }

  /** @type {(section: Section, words: string[]) => number} */
  function textScore([, heading, text], words) {
    const scores = words.map(
      (word) =>
        20 * Number(plain(heading).includes(word)) +
        Math.min(plain(text).split(word).length - 1, 10),
    );
    return Math.min(...scores);
  }

  /**
   * The best section of each page that matches, best first.
   * @type {(index: Index, query: string) => Hit[]}
   */
  function search({ pages, names }, query) {
    const words = query.split(/\s+/).map(squeeze).filter(Boolean);
    if (!words.length) return [];
    const whole = squeeze(query);
    const hits = pages.flatMap((page) =>
      page[2].map((section) => ({ page, section, score: textScore(section, words) })),
    );
    for (const [name, number, anchor] of names) {
      const page = pages[number];
      const section = page[2].find(([id]) => id === anchor) ?? page[2][0];
      hits.push({ page, section, score: nameScore(plain(name), whole) });
    }
    const found = hits.filter((hit) => hit.score).sort((a, b) => b.score - a.score);
    return found
      .filter((hit) => found.find((best) => best.page === hit.page) === hit)
      .slice(0, MOST_HITS);
  }

  /**
   * A stretch of the text around the query's first word, which is marked.
   * @type {(text: string, query: string) => (Node | string)[]}
   */
  function snippet(text, query) {
    const [word] = query.trim().toLowerCase().split(/\s+/);
    const at = text.toLowerCase().indexOf(word);
    if (at < 0) return [text.slice(0, 160)];
    const mark = document.createElement("mark");
    mark.textContent = text.slice(at, at + word.length);
    const before = (at > 24 ? "…" : "") + text.slice(Math.max(at - 24, 0), at);
    return [before, mark, text.slice(at + word.length, at + 160)];
  }

  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));
  const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const list = /** @type {HTMLElement} */ (dialog.querySelector("ol"));
  const status = /** @type {HTMLElement} */ (dialog.querySelector("[role=status]"));
  const { root = "", indexUrl = "", none = "", failed = "", count = "" } = dialog.dataset;

  /** @type {Promise<Index> | undefined} */
  let loading;
  function loadIndex() {
    loading ??= new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = indexUrl;
      script.onload = () => resolve(/** @type {any} */ (window).searchIndex);
      script.onerror = () => {
        loading = undefined; // so that the next keystroke tries again
        reject(new Error(failed));
      };
      document.head.append(script);
    });
    return loading;
  }

  /** @param {Hit} hit */
  function item({ page: [title, address], section: [anchor, heading, text] }) {
    const [li, link, name, excerpt] = ["li", "a", "strong", "span"].map((tag) =>
      document.createElement(tag),
    );
    link.setAttribute("href", `${root}/${address}${anchor && `#${anchor}`}`);
    name.textContent = anchor ? `${title} › ${heading}` : title;
    excerpt.append(...snippet(text, input.value));
    link.append(name, excerpt);
    li.append(link);
    return li;
  }

  async function showHits() {
    try {
      const hits = search(await loadIndex(), input.value);
      list.replaceChildren(...hits.map(item));
      const summary = hits.length ? count.replace("{}", `${hits.length}`) : none;
      status.textContent = input.value.trim() && summary;
    } catch {
      status.textContent = failed;
    }
  }

  input.oninput = showHits;
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await showHits();
    list.querySelector("a")?.click();
  });
  dialog.onclick = ({ target }) => {
    const element = /** @type {Element} */ (target);
    if (element === dialog || element.closest("a, .search-close")) dialog.close();
  };
  dialog.onkeydown = (event) => {
    event.stopPropagation(); // the theme turns the page at some keys
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.indexOf(/** @type {any} */ (document.activeElement)) + step]?.focus();
    event.preventDefault();
  };
  input.onfocus = showHits;
  if (dialog.open) showHits();
})();
