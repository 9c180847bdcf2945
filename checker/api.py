"""The Python API."""

__all__: list[str] = []
