// Shows the theorems that match a search and the filters.

const searchBox = one("#page-search");
const groups = all(".group").map((element) => ({ element, theorems: all(".theorem", element) }));
const total = groups.reduce((sum, group) => sum + group.theorems.length, 0);
const searched = new Map(); // each theorem's folded text, made at the first search

// Characters that Unicode does not decompose, and what a keyboard has for them.
const PLAIN = [
  [/[\u2018\u2019\u02bc\u2032\u00b4`]/g, "'"],
  [/[\u201c\u201d]/g, '"'],
  [/[\u2010-\u2015\u2212]/g, "-"],
  [/[\u2080-\u2089]/g, (digit) => digit.normalize("NFKD")],
  [/\u0142/g, "l"],
  [/\u00f8/g, "o"],
  [/\u00df/g, "ss"],
  [/\u03c2/g, "\u03c3"], // a final sigma
  [/\u00b5/g, "\u03bc"], // the micro sign is mu
];

// U+0338 stays, as it is the stroke that negates a relation.
function folded(text) {
  const bare = text.toLowerCase().normalize("NFD").replace(/[\u0300-\u0337\u0339-\u036f]/g, "");
  return PLAIN.reduce((rest, [from, to]) => rest.replace(from, to), bare.normalize("NFC"));
}

function hasWords(theorem, words) {
  if (words.length && !searched.has(theorem)) searched.set(theorem, folded(theorem.dataset.search));
  return words.every((word) => searched.get(theorem).includes(word));
}

// Presses the buttons that the view names. Gives each group's key and its pressed words.
function pressFilters(view) {
  return all(".filters").map((group) => {
    const { key } = group.dataset;
    const buttons = all("button", group);
    const pressed = buttons.filter((button) => view.getAll(key).includes(button.value));
    for (const button of buttons) button.setAttribute("aria-pressed", pressed.includes(button));
    return [key, pressed.map((button) => button.value)];
  });
}

function showMatches(view) {
  const query = view.get("q") ?? "";
  if (searchBox.value !== query) searchBox.value = query;
  const words = folded(query).split(/\s+/).filter(Boolean);
  const chosen = pressFilters(view).filter(([, values]) => values.length);
  const passes = (theorem) =>
    chosen.every(([key, values]) => theorem.dataset[key]?.split(" ").some((v) => values.includes(v)));
  let shown = 0;
  for (const { element, theorems } of groups) {
    const before = shown;
    for (const theorem of theorems) {
      const matches = passes(theorem) && hasWords(theorem, words);
      if (theorem.hidden === matches) theorem.hidden = !matches;
      shown += matches;
    }
    element.hidden = shown === before;
  }
  const isNarrowed = words.length + chosen.length > 0;
  const count = `${total.toLocaleString("en")} theorem${total === 1 ? "" : "s"}`;
  one("output").value = shown === total ? count : `${shown.toLocaleString("en")} of ${count}`;
  one(".nothing").hidden = shown > 0 || !isNarrowed;
  one(".overview").hidden = isNarrowed;
  one(".clear").hidden = !isNarrowed;
}

// The matches start under the filters, so that is where the window goes, unless they are in view.
function scrollToMatches() {
  const start = one("main").getBoundingClientRect().top;
  if (start < 0 || start + one(".choices").offsetHeight > innerHeight / 2) scrollToPart(one("main"));
}
