"""The `lemmascope` command and the pytest plugin. Importing this loads neither."""


def main() -> None:
    from checker.cli.commands import lemmascope

    lemmascope(prog_name="lemmascope")
