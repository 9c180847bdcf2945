// Each entry of the history has a view and a place.
//
// The view is the search, the filters and the part of the graph. It is the address's query, so it
// can be shared. The place is which sections are open and how far the page is scrolled. It is
// noted as the reader leaves an entry, when after Back the entry can no longer be written to. So
// the entry holds only a key, and the places are kept in the tab's storage.

const NARROWING = ["q", "verdict", "change", "finding"];
const MAX_PLACES = 200;
const startsOpen = new Set(cards.filter((card) => card.open));
const landmarks = all("header, main, main > section, .card[id]");
const places = new Map(stored("sessionStorage", "places"));
let view = new URLSearchParams(location.search);
let entry = null; // the key of the entry that the page shows

function show() {
  showMatches(view);
  showGraph(view);
}

function withoutNarrowing() {
  const rest = new URLSearchParams(view);
  for (const key of NARROWING) rest.delete(key);
  return rest;
}

// Scrolling is measured from the part at the top of the window, which survives a change of width.
function currentPlace() {
  const line = covered() + 16;
  const isAbove = (part) => part.offsetHeight && part.getBoundingClientRect().top <= line;
  const landmark = landmarks.findLast(isAbove) ?? landmarks[0];
  const openFolds = (card) => all("details", card).flatMap((fold, at) => (fold.open ? [at] : []));
  const focused = document.activeElement?.closest("details[id]");
  return {
    toggled: cards.filter((card) => card.open !== startsOpen.has(card)).map((card) => card.id),
    folds: [...new Set(all("details[id] details[open]").map((fold) => fold.closest("details[id]")))].map(
      (card) => [card.id, openFolds(card)],
    ),
    landmark: landmark.id,
    top: landmark.getBoundingClientRect().top,
    focus: focused && [focused.id, all("a, summary", focused).indexOf(document.activeElement)],
  };
}

function returnTo(place) {
  const [toggled, folds] = [new Set(place.toggled), new Map(place.folds)];
  for (const card of cards) {
    setOpen(card, startsOpen.has(card) !== toggled.has(card.id));
    if (folds.has(card.id)) inflate(card);
    all("details", card).forEach((fold, at) => setOpen(fold, Boolean(folds.get(card.id)?.includes(at))));
  }
  fit();
  const landmark = document.getElementById(place.landmark); // the report may have been made anew
  if (landmark) scrollToPart(landmark, place.top);
  const focused = place.focus && document.getElementById(place.focus[0]);
  if (focused) all("a, summary", focused)[place.focus[1]]?.focus({ preventScroll: true });
}

// A link leads to its entry even if that is folded or filtered out.
function reveal(target) {
  if (target.hidden) {
    view = withoutNarrowing();
    write("replaceState", location.hash);
    show();
  }
  if (target.matches("details")) setOpen(target, true);
  fit();
  scrollToPart(target);
  focusOn(target);
}

function notePlace() {
  if (!entry) return;
  places.delete(entry); // the newest come last
  places.set(entry, currentPlace());
}

// Browsers refuse when asked too often, and in some frames. The page follows the view regardless.
function write(method, hash = "") {
  const url = Object.assign(new URL(location), { search: view, hash });
  try {
    history[method]({ entry }, "", url);
  } catch {}
}

function newEntry(method, hash) {
  entry = Math.random().toString(36).slice(2);
  write(method, hash);
}

// Back undoes a change of view, unless it `continues` the last, as each letter of a word does.
function changeView(next, continues = false) {
  if (!continues) notePlace();
  view = next;
  newEntry(continues ? "replaceState" : "pushState");
  show();
  fit();
}

function follow(hash) {
  notePlace();
  entry = null;
  if (hash === location.hash) write("pushState", hash); // the browser would add no entry
  location.hash = hash; // only a navigation moves `:target`
  arrive();
  settle(); // the navigation may have taken the focus away again
}

// Makes the page agree with the history's current entry.
function arrive() {
  if (entry && entry === history.state?.entry) return;
  notePlace();
  view = new URLSearchParams(location.search);
  entry = history.state?.entry;
  if (!entry) newEntry("replaceState", location.hash);
  show();
  settle();
}

function settle() {
  const target = targetOf(location.hash);
  if (places.has(entry)) returnTo(places.get(entry));
  else if (target) reveal(target);
  else fit();
}

function keepPlaces() {
  notePlace();
  store("sessionStorage", "places", [...places].slice(-MAX_PLACES));
}

history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
addEventListener("pagehide", keepPlaces);
document.addEventListener("visibilitychange", () => document.hidden && keepPlaces());
addEventListener("load", settle); // by now the browser has made its own jump to the fragment
arrive();
