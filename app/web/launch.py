"""Serving the app to this machine alone."""

import contextlib
import errno
import signal
import socket
import threading
from collections.abc import AsyncIterator, Callable
from typing import Any

import streamlit as st
import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ...corpus.errors import BadValueError
from . import internals
from .main import show_fault

LOOPBACK = "127.0.0.1"
HOSTS = (LOOPBACK, "localhost")
USUAL_PORTS = range(8501, 8601)
OPTIONS: dict[str, Any] = {
    "global.developmentMode": False,
    "server.address": LOOPBACK,
    "server.allowedHosts": list(HOSTS),
    "server.headless": True,
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 1024,
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "minimal",
    "client.showErrorLinks": False,
    "client.showErrorDetails": "none",
    "client.allowedOrigins": [],
    "logger.level": "error",
    "logger.enableRich": False,  # which would write tracebacks to standard output
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # a full collection after each click costs more than the click, on a large corpus
    # static/style.css repeats the few of these that it needs.
    "theme.baseFontSize": 15,
    "theme.baseRadius": "6px",
    "theme.showWidgetBorder": True,
    "theme.linkUnderline": False,
    "theme.light.primaryColor": "#1F5FA8",
    "theme.light.linkColor": "#1F5FA8",
    "theme.light.backgroundColor": "#FCFCFA",
    "theme.light.secondaryBackgroundColor": "#F3F3EF",
    "theme.light.textColor": "#1C2330",
    "theme.light.borderColor": "#DCDDD8",
    "theme.dark.primaryColor": "#5596E0",
    "theme.dark.linkColor": "#7DB2F0",
    "theme.dark.backgroundColor": "#14171C",
    "theme.dark.secondaryBackgroundColor": "#1F242C",
    "theme.dark.textColor": "#E4E7EC",
    "theme.dark.borderColor": "#343B46",
}


def listen(port: int | None) -> socket.socket:
    """A socket on the port that was asked for, or else on the first usual one that is free."""
    for each in (*USUAL_PORTS, 0) if port is None else (port,):
        try:
            return socket.create_server((LOOPBACK, each))
        except OSError as error:
            reason = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
    raise BadValueError("", f"Port {each} {reason}", "Give another with --port, or leave it out to get a free one.")


def serve(page: Callable[[], None], listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """Run a Streamlit page until Ctrl-C or SIGTERM."""
    port = listener.getsockname()[1]
    internals.configure({**OPTIONS, "server.port": port})

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        # The socket is listening already, so a visitor who comes at once only waits a moment.
        threading.Thread(target=on_ready, args=(f"http://{LOOPBACK}:{port}",), daemon=True).start()
        yield

    app = _only_from_here(st.App(page, lifespan=lifespan, on_script_error=show_fault))
    settings = uvicorn.Config(app, log_level="critical", ws_per_message_deflate=False, timeout_graceful_shutdown=3)
    server = uvicorn.Server(settings)
    stops = (signal.SIGINT, signal.SIGTERM)
    for stop in stops:  # uvicorn raises the signal again once it has stopped, which would end in a traceback
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    server.run([listener])
    for stop in stops:
        signal.signal(stop, signal.SIG_DFL)


def _only_from_here(app: ASGIApp) -> ASGIApp:
    """Refuse other sites first: Streamlit would look up this machine's public address to judge them."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_local(Headers(scope=scope)):
            await app(_uncompressed(scope), receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("litgap answers only its own pages, on this machine.", 403)(scope, receive, send)

    return guarded


def _uncompressed(scope: Scope) -> Scope:
    """On loopback, compressing Streamlit's scripts takes longer than sending them."""
    if scope["type"] == "http":
        scope["headers"] = [(name, value) for name, value in scope["headers"] if name != b"accept-encoding"]
    return scope


def _is_local(headers: Headers) -> bool:
    host, origin = headers.get("host", ""), headers.get("origin")
    return host.partition(":")[0].lower() in HOSTS and origin in (None, f"http://{host}")
