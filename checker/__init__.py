"""lemmascope: a second opinion on Lean 4 theorem statements.

The names of `checker.spec` and `checker.api` are all here. They load on first use, so that the
command starts quickly.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would cost more than all else here
if TYPE_CHECKING:
    from checker.api import *  # noqa: F403
    from checker.spec import *  # noqa: F403
else:

    def __getattr__(name):
        if name == "__all__":
            return import_module("checker.spec").__all__
        if not name.startswith("_"):
            for module in map(import_module, ("checker.spec", "checker.api")):
                if name in module.__all__:
                    return getattr(module, name)
        raise AttributeError(f"module 'checker' has no attribute {name!r}")
