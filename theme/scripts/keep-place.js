// The language switch keeps the reader's place. Both pages have the same anchors, so it
// goes to the section being read, and then as far through it as the reader was.
{
  const headings = () => [...document.querySelectorAll("article :is(h1, h2[id], h3[id])")];
  const LINE = 80; // just below the header
  const span = (heading) => {
    const next = headings()[headings().indexOf(heading) + 1];
    const { top } = heading.getBoundingClientRect();
    const end = next?.getBoundingClientRect().top ?? document.body.getBoundingClientRect().bottom;
    return [top - LINE, end - top];
  };
  document.querySelector(".language-switch").onclick = ({ currentTarget: link }) => {
    const heading = headings().findLast((each) => span(each)[0] <= 0);
    link.hash = heading && heading.tagName !== "H1" ? heading.id : "";
    if (!heading) return;
    const [top, height] = span(heading);
    link.search = `at=${(-top / height).toFixed(3)}`;
  };
  const at = Number(new URLSearchParams(location.search).get("at"));
  if (at) {
    addEventListener("load", () => {
      const [top, height] = span(document.getElementById(location.hash.slice(1)) ?? headings()[0]);
      scrollBy(0, top + at * height);
      history.replaceState(null, "", location.pathname + location.hash);
    });
  }
}
