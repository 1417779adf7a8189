{
  // The theme would ask for a sitemap beside each of these. They are put back after it starts.
  const alternates = [...document.querySelectorAll("link[rel=alternate]")];
  for (const link of alternates) link.remove();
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
}
