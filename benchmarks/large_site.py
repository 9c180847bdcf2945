"""The site of a small and a large run: the time to write it, and for Chromium to show it."""

import os
import shutil

from benchmarks.bench import Bench, Skipped
from benchmarks.targets import many_theorems

_CHROMIUM = (
    "--headless",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--log-level=3",
    "--screenshot",
)


def large_site(bench: Bench) -> None:
    if not (chromium := shutil.which("chromium")):
        raise Skipped("needs chromium on PATH")
    sandbox = ("--no-sandbox",) if os.geteuid() == 0 else ()  # or it refuses to start
    for count in 1, 3000:
        source = bench.file("Many.lean", many_theorems(count))
        page = source.with_suffix(".html")
        options = ("--engine", "search", "--effort", "quick", "--format", "html", "--output", page)
        written = bench.lemmascope("check", source, *options, once=True)
        bench.row(f"Site of {count:,}", written, f"{page.stat().st_size / 1e6:.2f} MB")
        profile = f"--user-data-dir={bench.folder()}"
        shown = bench.typical(chromium, *_CHROMIUM, *sandbox, profile, f"{page.as_uri()}?q=fin")
        if shown.status:
            raise RuntimeError(f"chromium exited {shown.status}")
        bench.row(f"Chromium starts, searches and draws the site of {count:,}", shown)
