const stampedRanking = () => document.querySelector("#ranking [data-typed]");

function followRanking(element, trigger, watch) {
  element.addEventListener("click", (event) => {
    const cell = event.target.closest("button.cz-cell");
    if (cell) trigger("select", { ...cell.dataset });
  });
  watch("value", () => {
    markStale();
    remember();
  });
  window.onhashchange = () => location.reload(); // another link was pasted into the address bar
}

// Old results never sit beside new text, and the first keystroke does not wait for the server.
function markStale() {
  requestAnimationFrame(() => {
    const boxes = document.querySelectorAll("#sentence textarea, #choices textarea");
    const typed = JSON.parse(stampedRanking()?.dataset.typed ?? "[]");
    const stale = typed.some((text, index) => text.replace(/\r\n?/g, "\n") !== boxes[index].value);
    document.getElementById("solve-columns")?.toggleAttribute("data-stale", stale);
  });
}

async function copyLink() {
  // Browsers offer the clipboard only on localhost and over HTTPS.
  if (!navigator.clipboard) return void prompt("", location.href);
  await navigator.clipboard.writeText(location.href);
  const button = document.getElementById("copy-link");
  button.dataset.said = stampedRanking().dataset.copied;
  setTimeout(() => delete button.dataset.said, 1500);
}
