// The server keeps the lesson and draws every screen. This sends it the teacher's moves, in order.
function runLesson(element, props, server, watch) {
  const TICKET = "cloze-lab-lesson";
  const CLICKER = { PageDown: "forward", PageUp: "back" };
  const KEYS = { ...CLICKER, ArrowRight: "forward", ArrowLeft: "back", " ": "forward", Enter: "forward" };
  const find = (selector) => element.querySelector(selector);
  const boxes = () => [...element.querySelectorAll("input")];
  let latest = Promise.resolve();
  let nextLook;

  function send(action, details = {}) {
    const ticket = localStorage.getItem(TICKET);
    if (!ticket) return void (props.value = "");
    const position = find(".lesson")?.dataset.position;
    const move = { ticket, action, position, language: props.language, ...details };
    clearTimeout(nextLook);
    const sent = (latest = latest.then(async () => {
      const screen = await server.move(move).catch(() => undefined);
      element.classList.toggle("unanswered", typeof screen !== "string");
      // An earlier screen would undo what has been typed since.
      if (typeof screen === "string" && sent === latest) await show(screen, ticket);
    }));
  }

  async function show(screen, ticket) {
    props.value = screen;
    await null; // Gradio patches the page in a microtask
    for (const box of boxes()) if (box.value !== box.defaultValue) box.value = box.defaultValue;
    if (find("[data-awaited]")) nextLook = setTimeout(send, 700, "look");
    if (find(".lesson")) return;
    if (localStorage.getItem(TICKET) === ticket) localStorage.removeItem(TICKET);
    if (document.fullscreenElement) document.exitFullscreen();
  }

  element.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const { action } = button.dataset;
    if (event.detail) button.blur(); // after a mouse click, Space must not press it again
    if (action === "print") find("iframe").contentWindow.print();
    else if (action !== "fullscreen") send(action, { choice: Number(button.value) });
    else if (document.fullscreenElement) document.exitFullscreen();
    else element.requestFullscreen();
  });

  element.addEventListener("input", ({ target }) => {
    target.value = target.value.normalize("NFKC").replace(/\D/g, "");
    send("count", { hands: boxes().map((box) => (box.value ? Number(box.value) : null)) });
  });
  element.addEventListener("focusin", ({ target }) => target.select?.());

  // In a count box, arrows and digits edit the count, and Enter goes on to the next box.
  function inBox(key, box) {
    const following = boxes()[boxes().indexOf(box) + 1];
    if (key === "Enter" || key === " ") return () => (following ? following.focus() : box.blur());
    if (key in CLICKER) return () => (box.blur(), send(CLICKER[key]));
  }

  function onStage(key, target) {
    if ((key === "Enter" || key === " ") && element.contains(target)) return; // presses a button
    if (/^[1-9]$/.test(key)) return () => send("choose", { choice: key - 1 });
    if (key in KEYS) return () => send(KEYS[key]);
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const onScreen = find(".lesson")?.getClientRects().length;
    if (!onScreen || event.altKey || event.ctrlKey || event.metaKey) return;
    const act = (boxes().includes(target) ? inBox : onStage)(key, target);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act(); // a held key must not run through the answers
  });

  watch("ticket", () => {
    localStorage.setItem(TICKET, props.ticket);
    send("look");
  });
  watch("language", () => send("look"));
  send("look");
}
