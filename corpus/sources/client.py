"""Asking a service politely: paced, retried a few times, cached, and given up on when it keeps failing."""

import threading
import time
from collections.abc import Callable, Mapping
from time import sleep
from typing import Any, NoReturn, TypeVar

import msgspec
import requests
from urllib3.exceptions import ProtocolError, ReadTimeoutError

from .cache import Cache
from .transport import LATER, Response, Service, ServiceError, Transport

T = TypeVar("T")

LONGEST_WAIT = 60.0
FAILURES_IN_A_ROW = 3

# A service's pace holds for the whole process, and the web app asks from several threads.
_turns: dict[str, float] = {}
_turns_lock = threading.Lock()


class Client:
    """Subclasses know one service's questions and answers."""

    service: Service

    def __init__(self, cache: Cache) -> None:
        self.transport = Transport(self.service)
        self.cache = cache
        self.pause = 0.0 if self.transport.is_local else self.service.pause
        self.back_off = 0.01 if self.transport.is_local else self.service.back_off
        self.answered = False  # with something of use, now or on the day that it was cached
        self.unreachable = False
        self._stopped: ServiceError | None = None
        self._reached = False
        self._failures = 0

    def ask(
        self,
        path: str,
        read: Callable[[bytes], T],
        params: Mapping[str, str] | None = None,
        *,
        json: Mapping[str, Any] | None = None,
        keep: bool = True,
    ) -> T | None:
        """The answer, or None when the service does not know the thing. Only what ``read`` accepts is cached."""
        question = f"{path} {params}"
        if keep and (cached := self.read_cache(question, read)) is not None:
            return cached
        if self._stopped:
            raise self._stopped.with_traceback(None)
        try:
            body = self._body(self._response(path, params or {}, json))
            answer = None if body is None else self._read(read, body)
        except ServiceError as error:
            self._failures += 1
            if self._failures >= FAILURES_IN_A_ROW:
                self._stopped = error
            raise
        self.answered, self._failures = True, 0
        if keep and body:
            self.write_cache(question, body)
        return answer

    def read_cache(self, question: str, read: Callable[[bytes], T]) -> T | None:
        body = self.cache.get(f"{self.transport.url} {question}")
        if body is None:
            return None
        try:
            answer = self._read(read, body)
        except ServiceError:
            return None
        self.answered = True
        return answer

    def write_cache(self, question: str, body: bytes) -> None:
        if not self.transport.holds_key(body):
            self.cache.put(f"{self.transport.url} {question}", body)

    def is_unknown(self, response: Response) -> bool:
        """Whether this is the service's way of saying that it has no such thing."""
        return response.status == 404

    def examine(self, response: Response) -> None:
        """Sees every response first, to raise what only this service says, or to heed its headers."""

    def stop(self, problem: str, remedy: str) -> NoReturn:
        """Fail now, and at once on every later question."""
        self._stopped = ServiceError(self.service.name, problem, remedy)
        raise self._stopped from None

    def stop_for_key(self) -> NoReturn:
        self.stop(f"The key in {self.transport.key_variable} was refused", "Correct it, or unset it to go without.")

    def _response(self, path: str, params: Mapping[str, str], json: Mapping[str, Any] | None) -> Response:
        wait = 0.0
        for attempt in range(self.service.tries):
            self._wait_for_turn(wait)
            response = self._send(path, params, json)
            wait = min(self.back_off * 2**attempt, LONGEST_WAIT)
            if response is None:
                continue
            self.examine(response)
            if response.status < 500 and response.status not in self.service.throttles_with:
                return response
            wait = max(wait, _retry_after(response))
            if wait > LONGEST_WAIT:
                self.stop(f"The service asks for a pause of {wait / 60:.0f} minutes", LATER)
        if response is None:
            self.stop("The service did not answer in time, or broke off", LATER)
        if response.status in self.service.throttles_with:
            self.stop(f"The service is turning requests away as too many (HTTP {response.status})", self._when_busy())
        return response

    def _send(self, path: str, params: Mapping[str, str], json: Mapping[str, Any] | None) -> Response | None:
        """None stands for a failure that may pass. requests' own errors hold URLs and headers, so none is passed on."""
        try:
            response = self.transport.send(path, params, json)
        except requests.exceptions.SSLError:
            self.stop(f"No secure connection to {self.transport.host} could be made", "Check the proxy and the clock.")
        except requests.ConnectionError as error:
            if self._reached or _was_connected(error):
                return None
            self.unreachable = True
            remedy = f"Check the network connection, or {self.service.url_variable} if you set it."
            self.stop(f"{self.transport.host} cannot be reached", remedy)
        except (requests.Timeout, requests.exceptions.ChunkedEncodingError):
            return None
        except (requests.RequestException, ValueError):
            raise ServiceError(self.service.name, "Its answer or redirect cannot be followed", LATER) from None
        self._reached = True
        return response

    def _wait_for_turn(self, at_least: float) -> None:
        with _turns_lock:
            now = time.monotonic()
            turn = max(now + at_least, _turns.get(self.transport.url, now) if self.pause else now)
            _turns[self.transport.url] = turn + self.pause
        if turn > now:
            sleep(turn - now)

    def _body(self, response: Response) -> bytes | None:
        if response.status == 200:
            return response.body
        if self.is_unknown(response):
            return None
        if response.status in (401, 403):
            self.stop(f"The service denies access (HTTP {response.status})", LATER)
        raise ServiceError(self.service.name, f"The service answered with an error (HTTP {response.status})", LATER)

    def _read(self, read: Callable[[bytes], T], body: bytes) -> T:
        try:
            return read(body)
        except (msgspec.DecodeError, ValueError, RecursionError):
            remedy = f"Check {self.service.url_variable} if you set it, and whether the network wants a login."
            raise ServiceError(self.service.name, "The answer is not in the form that it should have", remedy) from None

    def _when_busy(self) -> str:
        if self.service.key_variables and not self.transport.key_variable:
            return f"Try again later, or set {self.service.key_variables[0]}."
        return LATER


def _retry_after(response: Response) -> float:
    seconds = response.headers.get("Retry-After", "").strip()
    return float(seconds[:9]) if seconds.isdecimal() else 0.0


def _was_connected(error: requests.ConnectionError) -> bool:
    """requests also calls it a ConnectionError when a service hangs up or stalls in mid-answer."""
    return bool(error.args) and isinstance(error.args[0], (ProtocolError, ReadTimeoutError))
