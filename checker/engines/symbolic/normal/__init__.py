"""Normal forms, and the constructors that keep them normal."""

from checker.engines.symbolic.normal import products  # noqa: F401  (it loads every constructor)
