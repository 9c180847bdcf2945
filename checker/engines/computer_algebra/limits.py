"""How the check gives up. Every limit counts work or size, so results repeat."""


class Undecided(Exception):
    """The statement cannot be translated, or not within the limits. The message says why."""


class Excluded(Exception):
    """No values fall under the case at hand."""


class Work:
    """A step is about one node of a term, or one term of a polynomial."""

    def __init__(self, limit: int) -> None:
        self.limit, self.spent = limit, 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise TooMuchWork("there is too much to expand")


class TooMuchWork(Undecided):
    pass
