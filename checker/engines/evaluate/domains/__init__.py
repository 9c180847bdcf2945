"""Types at run time. Each type former has one class, which lists, draws, shrinks, checks, compares
and writes its values."""
