// The search dialog. Not a module, because browsers refuse modules from disk.
// lessonkit/pages/search.py makes the index, and theme/partials/search.html the dialog.
//
// A query is compared with the index's names, which are what a page teaches, and with each
// section's text. A name scores up to 1000, and its section's text adds up to 200.

/**
 * @typedef {[anchor: string, heading: string, text: string]} Section
 * @typedef {[title: string, address: string, sections: Section[]]} IndexedPage
 * @typedef {{ pages: IndexedPage[], names: [name: string, page: number, anchor: string][] }} Index
 * @typedef {{ page: IndexedPage, section: Section, heading: string, text: string }} Place
 * @typedef {{ spaced: string, squeezed: string, pairs: Set<string> }} Name
 * @typedef {{ places: Place[], names: (Name & { place: Place })[] }} Prepared
 */

(() => {
  const LEAST_LIKENESS = 0.65; // of a misspelt name: "gradiant" is 0.78 like "gradient"
  const LEAST_SHARE = 0.6; // of the query's weight that a section must hold

  /**
   * A space around each Latin word and each other letter, so that a word is found only from
   * its start. Case, width and punctuation make no difference: "K-均值" gives " k 均 值 ".
   * @param {string} text
   */
  function spaced(text) {
    const lower = text.normalize("NFKC").toLowerCase();
    return ` ${(lower.match(/[a-z\d]+|\p{L}/gu) ?? []).join(" ")} `;
  }

  /** @type {(text: string) => Name} */
  function asName(text) {
    const words = spaced(text).replace(/^ the(?= \S)/, "");
    const squeezed = words.replaceAll(" ", "");
    const letters = ` ${squeezed} `;
    const pairs = new Set([...letters.slice(1)].map((letter, at) => letters[at] + letter));
    return { spaced: words, squeezed, pairs };
  }

  /** @type {(index: Index) => Prepared} */
  function prepare({ pages, names }) {
    const byPage = pages.map((page) =>
      page[2].map((section) => {
        const [, heading, text] = section.map(spaced);
        return { page, section, heading, text: heading + text };
      }),
    );
    const named = names.map(([name, number, anchor]) => {
      const place = byPage[number].find(({ section }) => section[0] === anchor);
      return { ...asName(name), place: place ?? byPage[number][0] };
    });
    return { places: byPage.flat(), names: named };
  }

  /**
   * What to look for in a spaced text. A long word also finds its other endings.
   * @param {string} words spaced
   */
  const stem = (words) => words.replace(/(?<=[a-z]{4})s? $/, "");

  /**
   * The name itself is best; then one that is being typed, or misspelt, or is a part of it.
   * @type {(name: Name, query: Name) => number}
   */
  function nameScore(name, query) {
    if (name.squeezed === query.squeezed) return 1000;
    const lengths = [name.squeezed.length, query.squeezed.length];
    const overlap = Math.min(...lengths) / Math.max(...lengths);
    if (name.squeezed.startsWith(query.squeezed)) return 300 + 400 * overlap;
    const shared = [...query.pairs].filter((pair) => name.pairs.has(pair)).length;
    const likeness = (2 * shared) / (name.pairs.size + query.pairs.size);
    const isPart =
      name.spaced.includes(stem(query.spaced)) ||
      (lengths[0] > 1 && query.spaced.includes(stem(name.spaced)));
    return 400 * Math.max(isPart ? overlap ** 2 : 0, likeness < LEAST_LIKENESS ? 0 : likeness);
  }

  /**
   * The query's words that the course uses, each weighted by how few sections hold it. Chinese
   * has no spaces, so each two neighbouring characters count as a word.
   * @type {(places: Place[], query: string) => { word: string, weight: number }[]}
   */
  function weightedWords(places, query) {
    const words = query
      .split(/\s+|(?<=\p{sc=Han})(?!\p{sc=Han})|(?<!\p{sc=Han})(?=\p{sc=Han})/u)
      .flatMap((run) =>
        /^\p{sc=Han}{2}/u.test(run) ? [...run.slice(1)].map((next, at) => run[at] + next) : run,
      )
      .map((word) => stem(spaced(word)));
    return [...new Set(words)]
      .map((word) => ({ word, count: places.filter(({ text }) => text.includes(word)).length }))
      .filter(({ word, count }) => word.trim() && count)
      .map(({ word, count }) => ({ word, weight: Math.log(1 + places.length / count) }))
      .sort((a, b) => b.weight - a.weight);
  }

  /**
   * From 0 to 1: a word counts for more in a heading, and a little more each time it recurs.
   * @type {(place: Place, word: string) => number}
   */
  function presence({ heading, text }, word) {
    const count = text.split(word).length - 1;
    return (Number(heading.includes(word)) + count / (count + 1)) / 2;
  }

  /** @type {(place: Place, phrase: string, words: ReturnType<typeof weightedWords>) => number} */
  function textScore(place, phrase, words) {
    /** @param {(word: string) => number} measure */
    const mean = (measure) =>
      words.reduce((sum, { word, weight }) => sum + weight * measure(word), 0) /
      words.reduce((sum, { weight }) => sum + weight, 0);
    const isEnough = mean((word) => Number(place.text.includes(word))) >= LEAST_SHARE;
    return isEnough ? 100 * (mean((word) => presence(place, word)) + presence(place, phrase)) : 0;
  }

  /**
   * The best section of each page that matches, best first, and the words to mark in them.
   * @type {(prepared: Prepared, typed: string) => { hits: Place[], marks: string[] }}
   */
  function search({ places, names }, typed) {
    const query = asName(typed);
    if (!query.squeezed) return { hits: [], marks: [] };
    const [phrase, words] = [stem(query.spaced), weightedWords(places, typed)];
    const ofText = new Map(places.map((place) => [place, textScore(place, phrase, words)]));
    const scored = [...ofText].map(([place, score]) => ({ place, score }));
    for (const name of names) {
      const score = nameScore(name, query);
      if (score) scored.push({ ...name, score: score + (ofText.get(name.place) ?? 0) });
    }
    const found = scored.filter(({ score }) => score).sort((a, b) => b.score - a.score);
    const best = new Map();
    for (const { place } of found) if (!best.has(place.page)) best.set(place.page, place);
    return { hits: [...best.values()], marks: [phrase, ...words.map(({ word }) => word)] };
  }

  /**
   * A stretch of the text around the first of these spaced words that it holds, which is marked.
   * @type {(text: string, marks: string[]) => (Node | string)[]}
   */
  function snippet(text, marks) {
    const patterns = marks.map((words) =>
      words
        .replace(/^ (?=\w)|(?<=\w) $/g, "\\b")
        .trim()
        .replaceAll(" ", "[\\s\\p{P}]*")
        .replace(/\w$/, "$&\\w*"),
    );
    const match = patterns.map((pattern) => new RegExp(pattern, "iu").exec(text)).find(Boolean);
    if (!match) return [text.slice(0, 240)];
    const mark = Object.assign(document.createElement("mark"), { textContent: match[0] });
    const lead = text.slice(Math.max(match.index - 24, 0), match.index);
    const before = match.index > 24 ? lead.replace(/^\w*\s*/, "…") : lead;
    return [before, mark, text.slice(match.index + match[0].length, match.index + 240)];
  }

  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.search"));
  const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const list = /** @type {HTMLElement} */ (dialog.querySelector("ol"));
  const status = /** @type {HTMLElement} */ (dialog.querySelector("[role=status]"));
  const { root = "", indexUrl = "", none = "", failed = "", count = "" } = dialog.dataset;

  /** @type {Promise<Prepared> | undefined} */
  let loading;
  function loadIndex() {
    loading ??= new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = indexUrl;
      script.onload = () => resolve(prepare(/** @type {any} */ (window).searchIndex));
      script.onerror = () => {
        loading = undefined; // so that the next keystroke tries again
        reject(new Error(failed));
      };
      document.head.append(script);
    });
    return loading;
  }

  /** @type {(hit: Place, marks: string[]) => HTMLElement} */
  function item({ page: [title, address], section: [anchor, heading, text] }, marks) {
    const [li, link, name, excerpt] = ["li", "a", "strong", "span"].map((tag) =>
      document.createElement(tag),
    );
    link.setAttribute("href", `${root}/${address}${anchor && `#${anchor}`}`);
    name.textContent = anchor ? `${title} › ${heading}` : title;
    excerpt.append(...snippet(text, marks));
    link.append(name, excerpt);
    li.append(link);
    return li;
  }

  async function showHits() {
    try {
      const { hits, marks } = search(await loadIndex(), input.value);
      list.replaceChildren(...hits.map((hit) => item(hit, marks)));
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
