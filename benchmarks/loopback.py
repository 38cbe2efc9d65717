"""A web server on this machine that stands in for Sleeper and nflverse."""

import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from bot.settings import Settings

# From a path without its leading slash or query to a body, a bare status, or None for 404.
Answer = Callable[[str], bytes | int | None]


class Loopback:
    def __init__(self, answer: Answer, port: int = 0) -> None:
        # Replace it at any time to change what the service says.
        self.answer = answer
        self.requests: list[str] = []
        owner = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self) -> None:
                path = urlsplit(self.path).path.lstrip("/")
                owner.requests.append(path)
                found = owner.answer(path)
                body = found if isinstance(found, bytes) else b"null"
                self.send_response(200 if isinstance(found, bytes) else found or 404)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_: object) -> None:
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

            def handle_error(self, *_: object) -> None:
                """Clients hang up when one request's failure cancels the rest."""

        self._server = Server(("127.0.0.1", port), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def settings(self, home: Path) -> Settings:
        return Settings(home=home, sleeper_url=self.url, nflverse_url=self.url)

    def environment(self, home: Path) -> dict[str, str]:
        """The same settings, for another process."""
        return {
            "FRONTOFFICE_HOME": str(home),
            "FRONTOFFICE_SLEEPER_URL": self.url,
            "FRONTOFFICE_NFLVERSE_URL": self.url,
        }

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
