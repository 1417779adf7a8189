// A new order at each visit, so that no answer is known by its place.
for (const quiz of document.querySelectorAll(".quiz")) {
  const options = [...quiz.querySelectorAll(":scope > details")];
  while (options.length) {
    quiz.append(...options.splice(Math.floor(Math.random() * options.length), 1));
  }
}
