// The graph: which part is drawn, and which nodes stand out.

const graphs = all(".graph");
const graphMenu = one("#page-graph select");

function showGraph(view) {
  const shown = graphs[view.get("graph") - 1] ?? graphs[0];
  if (!shown) return;
  for (const graph of graphs) graph.hidden = graph !== shown;
  if (graphMenu) graphMenu.selectedIndex = graphs.indexOf(shown);
  inflate(shown);
  for (const node of all(".node", shown)) {
    node.classList.toggle("excluded", targetOf(node.getAttribute("href")).hidden);
  }
}

// Lights up a node, with its edges and its neighbours.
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

for (const graph of graphs) {
  for (const type of ["mouseover", "focusin"]) {
    graph.addEventListener(type, (event) => trace(graph, event.target.closest(".node")));
  }
  for (const type of ["mouseleave", "focusout"]) graph.addEventListener(type, () => trace(graph, null));
}
