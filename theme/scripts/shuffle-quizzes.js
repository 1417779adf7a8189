// A new order at each visit, so that no answer is known by its place.
// The review page calls these functions too.
function shuffled(items) {
  const [left, drawn] = [[...items], []];
  while (left.length) drawn.push(...left.splice(Math.floor(Math.random() * left.length), 1));
  return drawn;
}
function shuffleOptions(quiz) {
  const options = [...quiz.querySelectorAll(":scope > details")];
  for (const [place, option] of options.entries()) option.dataset.place = place;
  quiz.append(...shuffled(options));
}
document.querySelectorAll(".quiz").forEach(shuffleOptions);
