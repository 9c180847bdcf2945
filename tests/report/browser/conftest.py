"""Each test here runs in Chromium and in Firefox, and is skipped where one is missing."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import ClassVar

import pytest

from tests.report.browser import drivers
from tests.report.browser.page import Page


@pytest.fixture(scope="session", params=[drivers.chromium, drivers.firefox])
def driver(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        started = request.param()
    with started:
        yield started


class _Files(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {".lean": "text/plain"}

    def log_message(self, *_):
        pass


@pytest.fixture
def page(driver, tmp_path, monkeypatch):
    """The folder is served too, as Chromium keeps no page from disk in its back-forward cache."""
    monkeypatch.chdir(tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        opened = Page(driver, tmp_path, f"http://127.0.0.1:{server.server_port}")
        yield opened
        server.shutdown()
    assert opened.run("return window.problems ?? []") == []
