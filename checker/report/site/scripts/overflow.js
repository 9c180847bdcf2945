// What is too wide to wrap is made a little smaller or, failing that, says that it scrolls.

const SCROLLERS = ".formula, .long-math, .figures, .scroller, .graph";
const signs = new WeakMap();

// All reads come before all writes, so that the page is laid out twice and not once for each.
function fit(parts = all(".card[open]:not([hidden]), #page-graph, #page-glossary")) {
  const shown = parts.flatMap((part) => all(SCROLLERS, part)).filter((each) => each.checkVisibility());
  const formulas = shown.filter((each) => each.matches(".formula:not([style])"));
  const widths = formulas.map(widthInEms);
  formulas.forEach((formula, at) => formula.style.setProperty("--ems", widths[at]));
  const ends = shown.map(hiddenEnds);
  shown.forEach((scroller, at) => mark(scroller, ends[at]));
}

// Of the widest part that cannot break. The style sheet turns it into a size of type.
function widthInEms(formula) {
  const ems = (math) => math.getBoundingClientRect().width / parseFloat(getComputedStyle(math).fontSize);
  return Math.max(1, ...all("math", formula).map(ems)) + 0.5;
}

function hiddenEnds({ scrollLeft, scrollWidth, clientWidth }) {
  return { left: scrollLeft > 1, right: scrollWidth - clientWidth - scrollLeft > 1 };
}

function mark(scroller, { left, right }) {
  scroller.classList.toggle("more-left", left);
  scroller.classList.toggle("more-right", right);
  if ((left || right) && !signs.has(scroller)) {
    const sign = Object.assign(document.createElement("span"), { className: "scrolls", ariaHidden: "true" });
    sign.textContent = "\u2190 scroll sideways \u2192";
    signs.set(scroller, sign);
    scroller.before(sign);
    scroller.tabIndex = 0;
  } else if (!left && !right && signs.has(scroller)) {
    signs.get(scroller).remove();
    signs.delete(scroller);
    scroller.removeAttribute("tabindex");
  }
}

// Keeps what the keyboard reaches from under the sticky bar.
new ResizeObserver(() => (root.style.scrollPaddingTop = `${covered() + 8}px`)).observe(one(".choices"));
addEventListener("resize", () => fit());
addEventListener("scroll", ({ target }) => signs.has(target) && mark(target, hiddenEnds(target)), true);
