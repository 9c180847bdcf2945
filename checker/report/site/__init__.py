"""The HTML report: one file that needs no network."""

from checker.report.site.page import render

__all__ = ["render"]
