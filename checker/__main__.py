"""`python -m checker` is the `lemmascope` command."""

from checker.cli import main

main()
