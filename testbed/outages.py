"""The ways in which a platform fails."""

import threading

from testbed.loopback import Answer, Request, Response

_LONGEST_SILENCE = 120


def platform_faults(healthy: Answer, over: threading.Event) -> dict[str, Answer]:
    """The silent one holds each request until `over` is set."""

    def half(request: Request) -> Response:
        body = healthy(request) or b"null"
        promised = {"Content-Length": str(len(body)), "Connection": "close"}
        return Response(200, body[: len(body) // 2], promised)

    def hang_up(_: Request) -> None:
        raise ConnectionError

    return {
        "429": lambda _: Response(429, b"", {"Retry-After": "1"}),
        "500": lambda _: 500,
        "null": lambda _: b"null",
        "HTML": lambda _: b"<html><h1>Back soon</h1></html>",
        "half a body": half,
        "half the JSON": lambda request: half(request).body,
        "a hang-up": hang_up,
        "silence": lambda _: over.wait(_LONGEST_SILENCE) and 500,
    }
