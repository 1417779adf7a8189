// Inline and not a module, so that it runs before the first paint, and from disk too.
for (const quiz of document.querySelectorAll(".quiz")) {
  const options = [...quiz.querySelectorAll(":scope > details")];
  while (options.length) {
    quiz.append(...options.splice(Math.floor(Math.random() * options.length), 1));
  }
}
