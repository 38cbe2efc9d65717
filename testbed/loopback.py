"""A web server on this machine that stands in for Sleeper, ESPN and nflverse."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self
from urllib.parse import parse_qs, urlsplit

from bot.settings import Settings


class Request(str):
    """A path without its leading slash or query, which is all that most answers need."""

    query: dict[str, list[str]]
    headers: Message


@dataclass(frozen=True)
class Response:
    status: int
    body: bytes = b"null"
    headers: dict[str, str] = field(default_factory=dict)


# A body alone is a 200, and None is a 404.
Answer = Callable[[Request], Response | bytes | int | None]


class Loopback:
    def __init__(self, answer: Answer, port: int = 0) -> None:
        # Replace it at any time to change what the service says.
        self.answer = answer
        self.requests: list[Request] = []
        owner = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self) -> None:
                address = urlsplit(self.path)
                request = Request(address.path.lstrip("/"))
                request.query, request.headers = parse_qs(address.query), self.headers
                owner.requests.append(request)
                found = owner.answer(request)
                if isinstance(found, bytes):
                    found = Response(200, found)
                elif not isinstance(found, Response):
                    found = Response(found or 404)
                self.send_response(found.status)
                for name, value in {"Content-Length": len(found.body), **found.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(found.body)

            def log_message(self, *_: object) -> None:
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

            def handle_error(self, *_: object) -> None:
                """Clients hang up when one request's failure cancels the rest."""

        self._server = Server(("127.0.0.1", port), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def settings(self, home: Path, **others: object) -> Settings:
        return Settings(
            home=home, sleeper_url=self.url, espn_url=self.url, nflverse_url=self.url, **others
        )

    def environment(self, home: Path) -> dict[str, str]:
        """The same settings, for another process."""
        return {
            "FRONTOFFICE_HOME": str(home),
            "FRONTOFFICE_SLEEPER_URL": self.url,
            "FRONTOFFICE_ESPN_URL": self.url,
            "FRONTOFFICE_NFLVERSE_URL": self.url,
        }

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        # The handler's class is in a cycle, which would keep a whole league alive.
        del self.answer
