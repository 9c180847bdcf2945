"""What is read from a lakefile."""

from __future__ import annotations

import pytest

from checker.lean.project.lakefile import read_lakefile


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("lakefile.toml", "[leanOptions]\nweak.a.b = true\nhygiene = false"),
        ("lakefile.toml", 'leanOptions = { "a.b" = true }\nmoreLeanArgs = ["-Dhygiene=false"]'),
        (
            "lakefile.toml",
            'leanOptions = [{ name = "a.b", value = true }]\n'
            '[[lean_lib]]\nname = "A"\nleanOptions = { hygiene = false }',
        ),
        ("lakefile.lean", "package p where leanOptions := #[⟨`weak.a.b, true⟩, ⟨`hygiene, false⟩]"),
        (
            "lakefile.lean",
            "def o := #[⟨`a.b, .ofBool true⟩]\npackage p where\n"
            '  moreLeanArgs := #["-Dhygiene=false"]',
        ),
    ],
)
def test_options(path: str, text: str) -> None:
    assert read_lakefile(path, text).options == {"a.b": "true", "hygiene": "false"}
