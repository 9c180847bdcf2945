"""lemmascope.toml, as far as the options that a command gets."""

import click
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from checker.cli.commands import lemmascope, options
from checker.cli.commands import settings as project_settings


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    """Gives the options of the run, or else the message that stopped it."""
    (tmp_path / "sub").mkdir()
    monkeypatch.chdir(tmp_path / "sub")
    seen = []
    monkeypatch.setattr(options, "run", lambda *_: seen.append(click.get_current_context().params))

    def run(content, *words):
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / "lemmascope.toml").write_bytes(data)
        ended = CliRunner().invoke(lemmascope, words or ["check"], catch_exceptions=False)
        if ended.exit_code:
            assert (ended.exit_code, ended.stdout, ended.stderr.count("\n")) == (2, "", 1)
            return ended.stderr
        return seen.pop() if seen else ended.stdout

    return run


FILE = """
require = "proved"
timeout = 2.5
max_size = 3
engine = ["search", "bounded"]
only = "a*"
no-cache = true
baseline = "ci/base.json"

[audit]
timeout = 7
"""


@pytest.mark.parametrize("content", [FILE, "\ufeff" + FILE.replace("\n", "\r\n")])
def test_defaults_are_found_from_a_subfolder(invoke, content):
    wanted = {
        "require": "proved",
        "timeout": 2.5,
        "max_size": 3,
        "engine": ("search", "bounded"),
        "only": ("a*",),
        "no_cache": True,
        "baseline": "../ci/base.json",
    }
    assert wanted.items() <= invoke(content).items()


def test_a_command_s_table_and_then_the_command_line_win(invoke):
    assert invoke(FILE, "audit")["timeout"] == 7
    assert invoke(FILE, "diff", "a", "b")["timeout"] == 2.5
    got = invoke(FILE, "audit", "--timeout", "1", "--engine", "symbolic", "--cache")
    assert (got["timeout"], got["engine"], got["no_cache"]) == (1, ("symbolic",), False)


def test_the_file_can_be_left_out_and_never_stands_in_the_way_of_help(invoke):
    assert invoke(FILE, "check", "--no-settings")["require"] is None
    assert invoke("=", "check", "--no-settings")["require"] is None
    assert "Usage" in invoke("=", "check", "--help")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("require = proved", "not valid TOML: Invalid value (at line 1, column 11)"),
        ('requier = "proved"', "requier: no such option; did you mean require?"),
        ('require = "sure"', "require: 'sure' is not one of 'tested'"),
        ('require = ["proved"]', "require: it takes a string or a number"),
        ("timeout = -1", "timeout: -1 is not a number of seconds above 0"),
        ("timeout = true", "timeout: it takes a string or a number"),
        ("jobs = 1.5", "jobs: '1.5' is not a valid integer"),
        ('verbose = "no"', "verbose: it takes true or false"),
        ("[tool.lemmascope]", "tool: no such table"),
        ("[diff]\nsorry = true", "diff.sorry: no such option"),
        ('only = "é"'.encode("latin-1"), "not UTF-8"),
        pytest.param("#" * 200_000, "larger than the limit", id="large"),
        pytest.param("a = " + "[" * 50_000, "not valid TOML", id="deep"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(invoke, content, message):
    said = invoke(content)
    assert said.startswith("lemmascope: ../lemmascope.toml: ") and message in said


@pytest.mark.parametrize("table", ["", "[check]\n", "[link]\n"])
@pytest.mark.parametrize("key", ["lean", "lean-command", "lean_command", "specs", "ray", "output"])
def test_nothing_in_the_file_runs_code_or_sends_or_overwrites(invoke, table, key):
    assert "only the command line may give" in invoke(f'{table}{key} = "x"')


def test_no_option_that_names_a_place_or_a_command_is_taken_by_oversight(invoke):
    risky = {
        max(option.opts, key=len).lstrip("-")
        for command in lemmascope.commands.values()
        for option in command.params
        if option.metavar in ("FILE", "PATH", "FOLDER", "COMMAND", "ADDRESS", "URL")
    }
    assert "output" in risky
    for key in risky:
        assert isinstance(invoke(f'{key} = "x"'), str), key


def test_a_folder_of_that_name_is_no_settings_file(tmp_path):
    with pytest.raises(project_settings.SettingsError, match="not a regular file"):
        project_settings.load(str(tmp_path), click.Context(lemmascope), "check")


@settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.sampled_from(sorted({p.opts[0][2:] for p in lemmascope.commands["check"].params[1:]})),
    st.sampled_from(
        ["true", "0", "1e999", "nan", '""', '"\\u0000"', "[]", "[[1]]", "{}", "07:32:00"]
    ),
)
def test_any_value_is_taken_or_refused_by_its_key(invoke, key, value):
    got = invoke(f"{key} = {value}")
    assert isinstance(got, dict) or f"toml: {key}: " in got
