// Finding, opening and scrolling to the parts of the page.

const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const cards = all("details[id]");

function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // not valid percent-encoding
  }
}

// A long page keeps its entries as text until they are opened.
function inflate(element) {
  const text = element.querySelector("noscript");
  if (text) text.outerHTML = text.textContent;
}

function setOpen(details, isOpen) {
  if (isOpen) inflate(details);
  if (details.open !== isOpen) details.open = isOpen;
}

// How much of the window's top the sticky bar covers: on a phone only the search sticks.
const covered = () => one(".toolbar").offsetHeight || one(".searchbar").offsetHeight;

function scrollToPart(element, top = element.id === "page-main" ? 0 : covered() + 8) {
  scrollBy(0, element.getBoundingClientRect().top - top);
}

function focusOn(element) {
  const target = element.matches("details") ? element.firstElementChild : element;
  if (target === element) element.tabIndex = -1;
  target.focus({ preventScroll: true });
}
