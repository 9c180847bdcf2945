"""How a run refuses."""


class RunError(Exception):
    """A source or a request that cannot be used. The message is meant for the user, as it is."""
