// On a phone, a long line of code wraps, and its rest hangs under its own indentation.
// That takes an element for each line. No coloured span runs over the end of a line.
if (matchMedia("(max-width: 45em)").matches) {
  for (const code of document.querySelectorAll(".highlight > pre > code")) {
    // Plain text, which is output, keeps its columns. Numbered lines keep step with their numbers.
    const isCode = code.closest(".lesson-code, .jp-InputArea") || code.querySelector("[class]");
    if (!isCode || code.closest(".highlighttable")) continue;
    const texts = code.textContent.split("\n");
    code.innerHTML = code.innerHTML.replace(/[^\n]*\n|[^\n]+/g, (line) => {
      const hang = texts.shift().search(/\S|$/) + 2;
      return `<span class="code-line" style="--hang: ${hang}ch">${line}</span>`;
    });
  }
}
