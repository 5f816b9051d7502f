// Keep settings in the address without loading the page again.
function remember(settings, hash = location.hash) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(settings)) address.searchParams.set(name, value);
  address.hash = hash;
  history.replaceState(null, "", address);
}

function speak(lang) {
  document.documentElement.lang = lang;
  remember({ lang });
}
