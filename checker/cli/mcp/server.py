"""The protocol's side: the tools' descriptions, and the loop on standard input and output."""

import json
import os
import signal
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import partial

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from pydantic import ValidationError

from checker.cli import INTERRUPTED
from checker.cli.commands import settings
from checker.cli.mcp.checks import Checks, Request
from checker.cli.output import complain
from checker.judge.results import Report
from checker.judge.verdict import Verdict
from checker.report import render, wording
from checker.report.options import Options
from checker.run.errors import RunError
from checker.run.pool.workers import WorkerPool

_INSTRUCTIONS = " ".join(
    (
        "A second opinion on Lean 4 theorem statements. It needs no build and ignores proofs, so",
        "check a statement before you try to prove it, and compare the `statement` of a result",
        "with what you meant. The verdicts:",
        *(f"`{verdict}`: {wording.MEANINGS[verdict]}" for verdict in Verdict),
    )
)
_TOOLS = {
    "check": "Give each Lean 4 theorem statement a verdict, with a counterexample if it is false.",
    "audit": "As check, and say which hypotheses are needed and what could be stronger.",
}

Incoming = SessionMessage | Exception


def serve(options: Mapping[str, settings.Options], jobs: int | None) -> None:
    """Serve until the input ends. Nothing outside the current folder is read."""
    # At once, as the SDK would wait for one more line. Workers end with their parent.
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    with closing(WorkerPool(jobs)) as pool:
        pool.meanwhile = anyio.from_thread.check_cancelled
        anyio.run(_serve, Checks(options, pool))


async def _serve(checks: Checks) -> None:
    server = Server(
        "lemmascope",
        instructions=_INSTRUCTIONS,
        on_list_tools=_list_tools,
        on_call_tool=partial(_call_tool, checks),
    )
    send, receive = anyio.create_memory_object_stream[Incoming]()
    async with stdio_server() as (incoming, outgoing), anyio.create_task_group() as group:

        async def forward() -> None:
            async with send:
                async for message in incoming:
                    if isinstance(message, ValidationError) and (error := _unanswered(message)):
                        await outgoing.send(SessionMessage(error))
                    await send.send(message)

        group.start_soon(forward)
        group.start_soon(anyio.to_thread.run_sync, checks.warm)
        await server.run(receive, outgoing, server.create_initialization_options())
        group.cancel_scope.cancel()


def _unanswered(failure: ValidationError) -> types.JSONRPCError | None:
    """The reply to a line that is not JSON. The SDK would drop it, and leave the client waiting."""
    first = failure.errors()[0]
    if first["type"] != "json_invalid":
        complain(f"a message is not JSON-RPC: {_causes(failure)}")
        return None
    try:
        with suppress(RecursionError):
            json.loads(first["input"].strip() or "null")
    except ValueError as error:
        message = f"Parse error: the line is not JSON: {error}"
        complain(message)
        data = types.ErrorData(code=types.PARSE_ERROR, message=message)
        return types.JSONRPCError(jsonrpc="2.0", id=None, error=data)
    return None


async def _list_tools(context: object, params: object) -> types.ListToolsResult:
    hints = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
    schema = Request.model_json_schema()
    return types.ListToolsResult(
        tools=[
            types.Tool(name=name, description=description, input_schema=schema, annotations=hints)
            for name, description in _TOOLS.items()
        ]
    )


async def _call_tool(
    checks: Checks, context: object, params: types.CallToolRequestParams
) -> types.CallToolResult:
    if params.name not in _TOOLS:
        return _refusal(f"there is no tool {params.name!r}; there are {' and '.join(_TOOLS)}")
    try:
        request = Request.model_validate(params.arguments or {})
        return _answer(await anyio.to_thread.run_sync(checks.report, params.name, request))
    except ValidationError as error:
        return _refusal(f"{_causes(error)}. The arguments are {', '.join(Request.model_fields)}.")
    except (RunError, settings.SettingsError) as error:
        return _refusal(str(error))


def _causes(failure: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in failure.errors()[:3])


def _refusal(message: str) -> types.CallToolResult:
    return types.CallToolResult(content=[_text(message)], is_error=True)


def _answer(report: Report) -> types.CallToolResult:
    """The JSON report, less what would crowd a model's context."""
    listed = set(map(id, wording.to_list(report, Options())))
    content = json.loads(render(report, "json"))
    entries = zip(report.results, content["results"], strict=True)
    content["results"] = [entry for result, entry in entries if id(result) in listed]
    for entry in content["results"]:
        del entry["evidence"]
    text = _text(json.dumps(content, ensure_ascii=False))
    return types.CallToolResult(content=[text], structured_content=json.loads(text.text))


def _text(text: str) -> types.TextContent:
    """The name of a file need not be UTF-8."""
    return types.TextContent(type="text", text=text.encode(errors="replace").decode())
