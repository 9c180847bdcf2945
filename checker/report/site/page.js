"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const search = document.getElementById("page-search");
const filters = all(".filters");
const groups = all(".group").map((element) => ({
  element,
  cards: all(".theorem", element).map((card) => ({ card, text: card.dataset.search.toLowerCase() })),
}));
const total = groups.reduce((sum, group) => sum + group.cards.length, 0);
const graphs = all(".graph");
const parts = document.querySelector("#page-graph select");

const targetOf = (hash) => {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // not valid percent-encoding
  }
};

// A long page keeps its entries as text until they are opened.
function inflate(element) {
  const text = element.querySelector("noscript");
  if (text) text.outerHTML = text.textContent;
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = filters
    .map((group) => [group.dataset.key, all("[aria-pressed=true]", group).map((b) => b.value)])
    .filter(([, values]) => values.length);
  let shown = 0;
  for (const { element, cards } of groups) {
    const before = shown;
    for (const { card, text } of cards) {
      const matches =
        words.every((word) => text.includes(word)) &&
        chosen.every(([key, values]) => card.dataset[key].split(" ").some((v) => values.includes(v)));
      if (card.hidden === matches) card.hidden = !matches;
      shown += matches;
    }
    element.hidden = shown === before;
  }
  const count = `${total.toLocaleString("en")} theorem${total === 1 ? "" : "s"}`;
  document.querySelector("output").value =
    shown === total ? count : `${shown.toLocaleString("en")} of ${count}`;
  document.querySelector(".nothing").hidden = shown > 0;
  dimExcluded();
}

function dimExcluded() {
  for (const node of all(".graph:not([hidden]) .node")) {
    node.classList.toggle("excluded", targetOf(node.getAttribute("href")).hidden);
  }
}

// A link leads to its entry even if that is folded or filtered out.
function reveal(hash) {
  const card = targetOf(hash);
  if (!card?.matches(".card")) return;
  if (card.hidden) {
    search.value = "";
    for (const button of all(".filters button")) button.setAttribute("aria-pressed", "false");
    filter();
  }
  inflate(card);
  card.open = true;
  const toolbar = document.querySelector(".toolbar");
  const covered = getComputedStyle(toolbar).position === "sticky" ? toolbar.offsetHeight : 0;
  document.documentElement.style.scrollPaddingTop = `${covered + 8}px`;
  card.scrollIntoView();
  card.querySelector("summary").focus({ preventScroll: true });
}

// Lights up a node of the graph, with its edges and its neighbours.
function trace(graph, node) {
  const svg = graph.querySelector("svg");
  const lit = new Set(node ? [node.dataset.node] : []);
  for (const edge of all("path", svg)) {
    const ends = edge.dataset.ends.split(" ");
    if (edge.classList.toggle("traced", ends.includes(node?.dataset.node))) {
      ends.forEach((end) => lit.add(end));
    }
  }
  for (const other of all(".node", svg)) other.classList.toggle("traced", lit.has(other.dataset.node));
  svg.classList.toggle("tracing", Boolean(node));
}

search.addEventListener("input", filter);
for (const button of all(".filters button")) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", String(button.getAttribute("aria-pressed") !== "true"));
    filter();
  });
}
for (const graph of graphs) {
  for (const type of ["mouseover", "focusin"]) {
    graph.addEventListener(type, (event) => trace(graph, event.target.closest(".node")));
  }
  for (const type of ["mouseleave", "focusout"]) graph.addEventListener(type, () => trace(graph, null));
}
parts?.addEventListener("change", () => {
  graphs.forEach((graph, index) => (graph.hidden = index !== parts.selectedIndex));
  inflate(graphs[parts.selectedIndex]);
  dimExcluded();
});
document.addEventListener("toggle", (event) => event.target.open && inflate(event.target), true);
document.addEventListener("click", (event) => {
  const hash = event.target.closest("a")?.getAttribute("href");
  if (hash === location.hash) setTimeout(reveal, 0, hash); // no hashchange will follow
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
  } else if (event.key === "Escape" && event.target === search) {
    search.value = "";
    filter();
  }
});
document.querySelector(".theme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
});
addEventListener("hashchange", () => reveal(location.hash));
if (search.value) filter(); // restored by the browser
reveal(location.hash);
