"""The MCP server, through the SDK's client."""

import json
import subprocess
import sys

import anyio
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from checker.cli.commands import lemmascope

A = "import P.Base\ntheorem a (b : Bool) : f b = b := sorry\ntheorem t : 1 = 1 := rfl\n"
FORBIDDEN = "open('ran', 'w')"


async def converse(shell, client):
    async def call(tool="check", **arguments):
        answer = await client.call_tool(tool, arguments)
        if answer.is_error:
            return answer.content[0].text
        assert json.loads(answer.content[0].text) == answer.structured_content
        return answer.structured_content["results"]

    async def verdicts(**arguments):
        return [each["verdict"] for each in await call(**arguments)]

    tools = (await client.list_tools()).tools
    assert {tool.name for tool in tools} == {"check", "audit"}
    assert all("source" in tool.input_schema["properties"] for tool in tools)

    [found] = await call(source="∀ a b : ℕ, a - b + b = a")
    assert found["verdict"] == "refuted" and found["failed"] and found["counterexample"]
    [found] = await call("audit", source="theorem s (a b : Bool) (h : a = b) : a = a := sorry")
    assert [each["status"] for each in found["hypotheses"]] == ["unneeded"]
    assert await verdicts(source="-- theorem\nimport P.Base\nopen Nat\n\nf true") == ["proved"]
    assert await verdicts(source='"theorem" = "lemma"') == ["refuted"]
    assert await verdicts(source=A) == await verdicts(source="P/A.lean") == ["proved"] * 2
    assert await verdicts(source=A.replace("= b", "= !b"), path="P/A.lean:2") == ["refuted"]

    shell.write("root/P/Base.lean", "def f (b : Bool) := !b")
    assert await verdicts(path=str(shell.folder / "root/P"), only="a") == ["refuted"]

    [found] = await call(source="import Link\ntheorem l : secret = 0 := sorry")
    assert (found["verdict"], found["missing_imports"]) == ("unsupported", ["Link"])
    for arguments, cause in [
        ({"path": "../Secret.lean"}, "outside the project's root"),
        ({"source": "Link.lean"}, "outside the project's root"),
        ({"path": ".."}, "outside the project's root"),
        ({"path": "../New.lean", "source": A}, "outside the project's root"),
        ({"source": "signal.py"}, "runs no Python"),
        ({"path": "P/Gone.lean"}, "no such file"),
        ({"path": "P/A.lean:1"}, "no theorem is at this line"),
        ({"path": "a\0.lean"}, "is no path"),
        ({"source": "def g := 1"}, "no theorem was found"),
        ({}, "give `source`"),
        ({"text": A}, "text: Extra inputs are not permitted"),
        ({"tool": "prove"}, "there is no tool 'prove'"),
        ({"source": 3}, "valid string"),
        ({"source": A, "timeout": -1}, "greater than 0"),
    ]:
        assert cause in await call(**arguments), arguments

    shell.write("root/lemmascope.toml", "lean = true")
    assert "lemmascope.toml: lean: only the command line" in await call(source=A)
    shell.write("root/lemmascope.toml", 'require = "proved"')
    [found] = await call(source="theorem u : unheard = 0 := sorry")
    assert found["verdict"] == "unsupported" and found["failed"]


def test_a_conversation(shell):
    shell.write("Secret.lean", "def secret := 41\ntheorem s : secret = 0 := sorry")
    shell.write("lemmascope.toml", "not read, as it is above the root")
    shell.write("root/lakefile.toml", 'name = "p"\nleanOptions = {autoImplicit = false}')
    shell.write("root/P/Base.lean", "def f (b : Bool) := b")
    shell.write("root/P/A.lean", A)
    shell.write("root/signal.py", FORBIDDEN)
    (shell.folder / "root/Link.lean").symlink_to("../Secret.lean")
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "checker", "mcp", "--root", "root", "--jobs", "1"],
        env=shell.environment,
        cwd=shell.folder,
    )

    async def main():
        async with Client(server, read_timeout_seconds=120) as client:
            await converse(shell, client)

    anyio.run(main)
    assert not {"ran", ".lemmascope_cache"} & {each.name for each in shell.folder.rglob("*")}


def test_a_line_that_is_not_json_is_answered_and_the_server_goes_on(shell):
    with shell.start("-m", "checker", "mcp", "--jobs", "1", stdin=subprocess.PIPE) as server:
        print(
            '\n{"jsonrpc": ',
            '{"jsonrpc": "2.0", "id": 1, "method": "ping"}',
            sep="\n",
            file=server.stdin,
            flush=True,
        )
        refusal, answer = (json.loads(server.stdout.readline()) for _ in range(2))
        assert "the line is not JSON" in refusal["error"]["message"] and answer["id"] == 1
        assert "Traceback" not in server.communicate()[1] and server.returncode == 0


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "checker.cli.mcp.server", raising=False)
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    ended = CliRunner().invoke(lemmascope, ["mcp"])
    assert ended.exit_code == 2 and "extra `mcp`" in ended.stderr
