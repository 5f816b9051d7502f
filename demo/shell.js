// Keep settings in the address without loading the page again.
function remember(settings) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(settings)) address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

function speak(lang) {
  document.documentElement.lang = lang;
  remember({ lang });
}
