addEventListener("load", () => document.head.append(...alternates));

// What the theme leaves undone for keyboards.
const scrolling = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
addEventListener("load", () => {
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap, pre > code, pre")) {
    scrolling.observe(box);
  }
});
