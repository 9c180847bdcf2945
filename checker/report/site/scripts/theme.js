// The reader's choice of light or dark, and the storage that keeps it.

// A browser may refuse storage. The page then works, and forgets on reload.
function stored(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`lemmascope-${key}`));
  } catch {
    return null;
  }
}

function store(storage, key, value) {
  try {
    window[storage].setItem(`lemmascope-${key}`, JSON.stringify(value));
  } catch {}
}

const root = document.documentElement;

function restoreTheme() {
  root.dataset.theme = stored("localStorage", "theme") ?? root.dataset.theme ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  store("localStorage", "theme", root.dataset.theme);
}

restoreTheme();
addEventListener("pageshow", restoreTheme); // another report may have changed it meanwhile
