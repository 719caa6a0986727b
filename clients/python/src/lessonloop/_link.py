import json
import logging
import re
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any, Literal
from urllib.parse import quote

import httpx

from ._errors import LessonloopError
from ._steps import Steps

log = logging.getLogger("lessonloop")

FIRST_PAUSE_SECONDS = 0.2
#: A server that asks for a longer pause than this, or than `timeout`, is not waited for.
LONGEST_PAUSE_SECONDS = 60
PASSING_STATUSES = (0, 429, 502, 503, 504)
MOST_WAITING_WRITES = 1_000


def segment(text: str) -> str:
    return quote(text, safe="")


def camel(fields: Mapping[str, object]) -> dict[str, object]:
    return {re.sub(r"_(\w)", lambda m: m[1].upper(), name): value for name, value in fields.items()}


def retry_after(answer: httpx.Response) -> float:
    """The header holds seconds or a date."""
    given = answer.headers.get("retry-after", "")
    try:
        is_date = not given[:1].isdigit()
        seconds = parsedate_to_datetime(given).timestamp() - time.time() if is_date else float(given)
    except ValueError:
        return 0
    return max(seconds, 0)


@dataclass
class Link:
    """Retries, and carries calls across outages: a read gives None, and a write waits its turn."""

    url: str
    token: str = field(repr=False)
    retries: int
    timeout: float | None
    when_down: Literal["continue", "stop"]
    rest: float
    #: Set for as long as the server is taken to be down.
    _rest_until: float | None = None
    _waiting: dict[httpx.Request, None] = field(default_factory=dict)

    @property
    def is_local(self) -> bool:
        """A proxy named in the environment could not reach such a server, and should not see its token."""
        return httpx.URL(self.url).host in ("localhost", "127.0.0.1", "::1")

    def request(
        self, method: str, path: str, body: object = None, query: Mapping[str, Any] | None = None
    ) -> httpx.Request:
        """It carries its own key, so however often it is sent, it is applied once."""
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/json",
            "Idempotency-Key": uuid.uuid4().hex,
            "Lessonloop-Speaker": "agent",
        }
        return httpx.Request(
            method,
            f"{self.url}/api/v1{path}",
            params={name: value for name, value in query.items() if value is not None} if query else None,
            headers=headers,
            # Escaped to ASCII, since a tool's output may hold lone surrogates, which UTF-8 cannot.
            content=None if body is None else json.dumps(body, default=str),
            extensions={"timeout": httpx.Timeout(self.timeout).as_dict()},
        )

    def send(self, request: httpx.Request) -> Steps[Any]:
        patience = min(self.timeout or LONGEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)
        for tries in range(self.retries):
            try:
                return (yield from self._send_once(request))
            except LessonloopError as error:
                if error.status not in PASSING_STATUSES or error.retry_after > patience:
                    raise
                pause = max(FIRST_PAUSE_SECONDS * 2**tries, error.retry_after)
            yield pause
        return (yield from self._send_once(request))

    def read(self, request: httpx.Request | None) -> Steps[Any]:
        """None while the server is down."""
        if time.monotonic() < (self._rest_until or 0):
            return None
        try:
            yield from self._send_waiting()
            reply = (yield from self.send(request)) if request else None
        except LessonloopError as error:
            if not error.is_outage or self.when_down == "stop":
                raise
            if self._rest_until is None:
                log.warning("Lessonloop: going on with the last good rules. %s", error)
            self._rest_until = time.monotonic() + max(self.rest, error.retry_after)
            return None
        self._rest_until = None
        return reply

    def write(self, request: httpx.Request) -> Steps[Any]:
        reply = yield from self.read(request)
        if reply is None and len(self._waiting) < MOST_WAITING_WRITES:
            self._waiting[request] = None
        elif reply is None:
            log.warning("Lessonloop: %d writes already wait, so this one is lost.", MOST_WAITING_WRITES)
        return reply

    def flush(self) -> Steps[bool]:
        if self._waiting:
            self._rest_until = self._rest_until and time.monotonic()
            yield from self.read(None)
        return not self._waiting

    def _send_waiting(self) -> Steps[None]:
        """Two callers may both send a write. Its key makes that harmless, so there is no lock."""
        for request in list(self._waiting):
            try:
                yield from self.send(request)
            except LessonloopError as error:
                if error.is_outage:
                    raise
                log.warning("Lessonloop: a write that had waited was refused: %s", error)
            self._waiting.pop(request, None)

    def _send_once(self, request: httpx.Request) -> Steps[Any]:
        answer = yield request
        if not isinstance(answer, httpx.Response):
            raise LessonloopError(0, "UNREACHABLE", f"Lessonloop does not answer at {self.url}.") from answer
        try:
            body: Any = answer.json() if "json" in answer.headers.get("content-type", "") else answer.text
            if answer.is_success:
                return body
            refusal = body["error"]["code"], body["error"]["message"], body["error"]["details"]
        except (KeyError, TypeError, ValueError):
            refusal = "UNEXPECTED", f"{self.url} answered {answer.status_code}, not as Lessonloop does.", {}
        raise LessonloopError(answer.status_code, *refusal, retry_after(answer))
