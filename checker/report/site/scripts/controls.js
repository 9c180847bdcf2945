// What the reader's clicks and keys do.

const MAX_UNFOLDED = 500; // theorems that one click may open
let typedIn = null; // the entry of the history that the last letter typed has made

function narrow(next, continues) {
  changeView(next, continues);
  scrollToMatches();
}

function search(query) {
  const next = new URLSearchParams(view);
  if (query) next.set("q", query);
  else next.delete("q");
  narrow(next, typedIn === entry);
  typedIn = entry;
}

function toggleFilter(button) {
  const next = new URLSearchParams(view);
  const { key } = button.parentElement.dataset;
  if (next.has(key, button.value)) next.delete(key, button.value);
  else next.append(key, button.value);
  narrow(next);
}

const shownTheorems = () => all(".theorem:not([hidden])");
const foldsOf = (theorems) => theorems.flatMap((theorem) => [theorem, ...all("details", theorem)]);

function unfold(button) {
  const [theorems, opens] = [shownTheorems(), button.textContent === "Open all"];
  if (opens) theorems.forEach(inflate);
  for (const details of foldsOf(theorems)) setOpen(details, opens);
  if (!opens) scrollToMatches();
}

// The button offers what would change something. It is brought up to date once a frame at most.
let labelling = 0;
function labelUnfold() {
  cancelAnimationFrame(labelling);
  labelling = requestAnimationFrame(() => {
    const theorems = shownTheorems();
    one(".unfold").hidden = !theorems.length || theorems.length > MAX_UNFOLDED;
    if (one(".unfold").hidden) return;
    one(".unfold").textContent = foldsOf(theorems).every((each) => each.open) ? "Close all" : "Open all";
  });
}

const CLICKS = {
  ".theme": switchTheme,
  ".filters button": toggleFilter,
  ".unfold": unfold,
  ".clear": () => {
    narrow(withoutNarrowing());
    focusOn(one("main")); // the button has gone
  },
  "a.view": (link) => {
    narrow(new URLSearchParams([...withoutNarrowing(), ...new URLSearchParams(link.search)]));
    focusOn(one("main"));
  },
  "a[href^='#']": (link) => follow(link.getAttribute("href")),
};

document.addEventListener("click", (event) => {
  const isElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  for (const [selector, act] of Object.entries(CLICKS)) {
    const target = event.target.closest(selector);
    if (!target || (isElsewhere && target.matches("a"))) continue; // a new tab or window
    event.preventDefault();
    act(target);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== searchBox && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    searchBox.focus({ preventScroll: searchBox.getBoundingClientRect().bottom < innerHeight });
    searchBox.select();
  } else if (event.key === "Escape" && event.target === searchBox && searchBox.value) {
    typedIn = null; // so that Back brings the search back
    search("");
  }
});

searchBox.addEventListener("input", () => search(searchBox.value));

graphMenu?.addEventListener("change", () => {
  const next = new URLSearchParams(view);
  next.set("graph", graphMenu.selectedIndex + 1);
  changeView(next);
});

// Many sections may open at once, so they are measured together, before they are first drawn.
const opened = new Set();
document.addEventListener(
  "toggle",
  ({ target }) => {
    labelUnfold();
    if (!target.open) return;
    inflate(target);
    opened.add(target);
    requestAnimationFrame(() => {
      if (opened.size) fit([...opened]);
      opened.clear();
    });
  },
  true,
);
new MutationObserver(labelUnfold).observe(one("output"), { childList: true });
labelUnfold();
