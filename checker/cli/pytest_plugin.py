"""The pytest plugin's options. pytest loads this in every run, so the rest waits until asked."""

import pytest

from checker.cli.choices import ENGINES, REQUIREMENTS, seconds, size


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("lemmascope", "checking Lean theorem statements")
    group.addoption(
        "--lemmascope",
        action="store_true",
        help="make a test of each theorem in spec files, Lean files and doc-gen4 pages",
    )
    group.addoption(
        "--lemmascope-require", choices=REQUIREMENTS, help="fail every theorem below this verdict"
    )
    group.addoption(
        "--lemmascope-timeout", type=seconds, metavar="SECONDS", help="for each theorem"
    )
    group.addoption(
        "--lemmascope-max-size", type=size, metavar="N", help="the largest finite type to try"
    )
    group.addoption(
        "--lemmascope-engine", choices=ENGINES, action="append", default=[], help="repeatable"
    )
    group.addoption("--lemmascope-no-cache", action="store_true", help="do not use the cache")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("lemmascope"):
        from checker.cli.pytest_items import Theorems

        config.pluginmanager.register(Theorems(config))
