// Keeps the game in the browser. Each tab has its own copy; a new tab or visit takes the last one played.
const MEMORY_KEY = "colorcode.game";

// Storage can be switched off or full, and the game goes on without it.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function remember(saved) {
  for (const store of ["sessionStorage", "localStorage"]) {
    attempt(() => window[store].setItem(MEMORY_KEY, JSON.stringify(saved)));
  }
}

function recall() {
  const read = (store) => attempt(() => JSON.parse(window[store].getItem(MEMORY_KEY)));
  const address = new URL(location.href);
  const link = address.searchParams.get("game");
  if (link !== null) {
    // From here on the game is remembered like any other, and a refresh must not start it again.
    address.searchParams.delete("game");
    history.replaceState(history.state, "", address);
  }
  return { saved: read("sessionStorage") ?? read("localStorage"), link };
}
