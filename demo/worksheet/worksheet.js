// Report clicks and forms to tab.py, which draws everything again.
function followWorksheet(element, trigger, watch) {
  const events = { check: "apply", open: "select" };
  let follow = null; // what to bring into view once the answer is drawn

  function send(source, click) {
    const card = source.closest("[data-position]");
    const position = Number(card?.dataset.position ?? 0);
    follow = card ? `[data-position="${position}"]` : click.action == "page" ? ".ws-card" : null;
    trigger(events[click.action] ?? "submit", { click: { ...click, position } });
  }
  element.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-action]");
    if (button) send(button, button.dataset);
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, { action: "save", fields: Object.fromEntries(new FormData(event.target)) });
  });
  watch("value", () => {
    const card = follow && element.querySelector(follow);
    (card?.querySelector("textarea") ?? card)?.focus();
    follow = null;
  });
}

// A refresh starts a new session, so the browser asks first if corrections would be lost.
addEventListener("beforeunload", (event) => {
  if (document.querySelector("#sheet-summary [data-unsaved]")) event.preventDefault();
});
