"""The other commands, the reports, the pytest plugin and the API, on small and large inputs."""

import sys

from benchmarks.bench import Bench
from benchmarks.targets import ONE_STATEMENT, many_theorems

LARGE = 500  # theorems
_PYTEST = (sys.executable, "-m", "pytest", "-q", "--tb=no", "-p", "checker.cli.pytest_plugin")


def pages(bench: Bench) -> None:
    folder = bench.given("shared") / "pages"
    link = bench.lemmascope("link", folder / "polya_urn.txt", folder / "posterior.txt")
    bench.row("`link` of the catalogue", link, link.tally("change"))
    mathlib = bench.lemmascope("check", folder / "mathlib", once=True)
    bench.row("Five Mathlib pages", mathlib, mathlib.tally())


def commands(bench: Bench) -> None:
    for count, text in (1, ONE_STATEMENT), (LARGE, many_theorems(LARGE)):
        folder = bench.folder({"Old.lean": text, "New.lean": text.replace("(a b :", "(b a :")})
        old, new = folder / "Old.lean", folder / "New.lean"
        name = text.split()[1]
        for work, arguments in {
            "`check`": ("check", old),
            "`diff`": ("diff", old, new),
            "`show`": ("show", name, old, "--format", "text"),
            "HTML report": ("check", old, "--format", "html", "--output", "report.html"),
        }.items():
            bench.row(f"{work} of {count:,}", bench.lemmascope(*arguments, once=count > 1))
        script = f"import checker; print(len(checker.check_all({str(old)!r})))"
        api = bench.run(sys.executable, "-c", script)
        bench.row(f"Python API on {count:,}", api, f"{api.output.strip()} results")
        tests = bench.run(
            *_PYTEST, "--lemmascope", old, inside=folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"
        )
        bench.row(f"pytest plugin on {count:,}", tests, tests.output.splitlines()[-1])
