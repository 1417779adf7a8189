// The dialog opens at once; its script and its index load while the reader types.
{
  const dialog = document.querySelector("dialog.search");
  let script;
  const loadScript = () => {
    if (script) return;
    script = Object.assign(document.createElement("script"), { src: dialog.dataset.script });
    script.onerror = () => {
      dialog.querySelector("p").textContent = dialog.dataset.failed;
      script = undefined; // so that the next keystroke tries again
    };
    document.head.append(script);
  };
  const openSearch = () => {
    dialog.showModal();
    loadScript();
  };
  dialog.oninput = loadScript;
  document.querySelector(".search-open").onclick = openSearch;
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, [contenteditable]")) return;
    event.preventDefault();
    openSearch();
  });
}
