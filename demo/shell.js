// Read now: Gradio selects the first tab while it starts, and that is remembered too.
const OPENED_AT = new URL(location);

// Keep settings in the address without loading the page again. The Solve tab's question is
// there only while that tab is open, since it shows the key.
function remember(settings = {}) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(settings)) address.searchParams.set(name, value);
  const solving = (address.searchParams.get("tab") ?? "solve") === "solve";
  address.hash = solving ? (stampedRanking()?.dataset.link ?? address.hash) : "";
  history.replaceState(null, "", address);
}

function speak(lang) {
  document.documentElement.lang = lang;
  remember({ lang });
}
