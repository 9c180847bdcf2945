"""A report in a browser, as its reader handles it."""

import time

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from checker.report import render

PATIENCE = 30  # seconds; a busy machine is no failure

# Notes each error of the page's script, and forbids and notes any request.
_WATCH = """<head><meta http-equiv="Content-Security-Policy"
content="default-src 'unsafe-inline' data:"><script>
problems = [];
alert = (text) => problems.push(`alert ${text}`);
addEventListener("error", (event) => problems.push(event.message));
addEventListener("securitypolicyviolation", ({ blockedURI }) => {
  if (!blockedURI.endsWith("/favicon.ico")) problems.push(blockedURI); // Firefox's own request
});
</script>"""

_VIEW = """
const all = (selector) => [...document.querySelectorAll(selector)];
const first = all(".card[id]").find((card) => card.getBoundingClientRect().bottom > 150);
return {
  address: location.search + location.hash,
  search: document.querySelector("input").value,
  pressed: all("[aria-pressed=true]").map((button) => button.value),
  count: document.querySelector("output").value,
  menu: document.querySelector("select")?.selectedIndex,
  graph: all(".graph").findIndex((graph) => !graph.hidden),
  open: all("details[open] > summary").map((summary) => summary.textContent),
  first: first?.id,
  top: first?.getBoundingClientRect().top,
};
"""


def card(name):
    return f'[id$="{name}"]'


class Page:
    def __init__(self, driver, folder, server):
        self.driver, self.folder, self.server = driver, folder, server

    def open(self, report, address="", *, width=1280, is_served=False):
        path = self.folder / "report.html"
        text = render(report, "html", folder=self.folder)
        path.write_text(text.replace("<head>", _WATCH, 1), encoding="utf-8")
        self.resize(width)
        self.driver.get((f"{self.server}/{path.name}" if is_served else path.as_uri()) + address)

    def resize(self, width):
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": 700}
        )

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def each(self, selector, expression="e.textContent"):
        """The expression's value at each element `e` that is displayed."""
        found = "[...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())"
        return self.run(f"return {found}.map((e) => {expression})", selector)

    def scroll_to(self, selector):
        self.each(selector, "e.scrollIntoView({block: 'center'})")

    def click(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def search(self, text):
        """As if it were pasted, which is much quicker than typing."""
        self.run(
            "const box = document.querySelector('input');"
            "box.value = arguments[0]; box.dispatchEvent(new Event('input'))",
            text,
        )

    def shown(self):
        return self.each(".theorem", "e.id.split('.').pop()")

    def is_in_view(self, selector):
        """Whether the first match is in the window, with nothing over it."""
        box = "e.getBoundingClientRect()"
        top = f"document.elementFromPoint({box}.left + {box}.width / 2, {box}.top + 5)"
        return self.each(selector, f"e.contains({top})")[0]

    def view(self):
        """All that Back must restore."""
        return self.run(_VIEW)

    def expect_view(self, view):
        self.expect(self.view, {**view, "top": pytest.approx(view["top"], abs=2)})

    def expect(self, read, expected):
        deadline = time.monotonic() + PATIENCE
        while (found := read()) != expected and time.monotonic() < deadline:
            time.sleep(0.02)
        assert found == expected, f"found {found}\nnot   {expected}"
