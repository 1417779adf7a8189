// The theme would ask for a sitemap beside each of these. They are put back after it starts.
const alternates = [...document.querySelectorAll("link[rel=alternate]")];
for (const link of alternates) link.remove();
