"""Asking a service politely: paced, retried a few times, cached, and given up on when it keeps failing."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from time import sleep
from typing import Any, Generic, NoReturn, Self, TypeVar

import msgspec
import requests
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import ConnectTimeoutError, InvalidHeader, ProxyError

from .cache import Cache
from .transport import LATER, RefusedError, Response, Service, ServiceError, TooLargeError, Transport

T = TypeVar("T")

BATCH = 100  # ids in one request
LONGEST_WAIT = 60.0
FAILURES_IN_A_ROW = 3

# A service's pace holds for the whole process, and the web app asks from several threads.
_turns: dict[str, float] = {}
_turns_lock = threading.Lock()


@dataclass(frozen=True)
class Page(Generic[T]):
    """Part of what a search found, and how many the service counts in all."""

    items: list[T]
    total: int


class Client:
    """Subclasses know one service's questions and answers."""

    service: Service

    def __init__(self, cache: Cache) -> None:
        retried = (*self.service.throttles_with, *range(500, 600))
        self._retry = _Retry(
            self.service.tries - 1,
            connect=0,
            other=0,
            allowed_methods=None,
            status_forcelist=retried,
            raise_on_status=False,
        )
        self._retry.client = self
        self.transport = Transport(self.service, self._retry)
        self.cache = cache
        self.pause = 0.0 if self.transport.is_local else self.service.pause
        self.back_off = 0.01 if self.transport.is_local else self.service.back_off
        self.answered = False  # with something of use, now or on the day that it was cached
        self.unreachable = False
        self._stopped: ServiceError | None = None
        self._failures = 0
        self._heard: dict[str, Any] = {}  # in this run, by id

    def ask(
        self,
        path: str,
        read: Callable[[bytes], T],
        params: Mapping[str, str] | None = None,
        *,
        json: Mapping[str, Any] | None = None,
        cached: bool = True,
    ) -> T | None:
        """The answer, or None when the service does not know the thing. An empty answer is not cached."""
        question = f"{path} {params}"
        if cached and (answer := self.read_cache(question, read)) is not None:
            return answer
        if self._stopped:
            raise self._stopped.with_traceback(None)
        try:
            body = self._body(self._response(path, params or {}, json))
            answer = None if body is None else self._read(read, body)
        except ServiceError as error:
            self._failures += not isinstance(error, TooLargeError)
            if self._failures >= FAILURES_IN_A_ROW:
                self._stopped = error
            raise
        self.answered, self._failures = True, 0
        if cached and body and answer:
            self.write_cache(question, body)
        return answer

    def ask_for_page(
        self, path: str, read: Callable[[bytes], T], params: Mapping[str, str], *, cached: bool = True
    ) -> T:
        """A search that finds nothing has an empty page. No page at all must not pass for that."""
        page = self.ask(path, read, params, cached=cached)
        if page is None:
            raise RefusedError(self.service.name, "The service did not take the search", "Check the query.")
        return page

    def ask_in_batches(
        self,
        ids: Sequence[str],
        read: Callable[[bytes], T],
        batch: Callable[[list[str]], Iterator[tuple[str, T | None]]],
    ) -> Iterator[tuple[str, T | None]]:
        """Each id with its answer, or None. ``batch`` caches them singly, since batches never repeat."""
        heard = self._heard
        heard |= {name: found for name in ids if name not in heard and (found := self.read_cache(name, read))}
        to_ask = list(dict.fromkeys(name for name in ids if name not in heard))
        for start in range(0, len(to_ask), BATCH):
            heard.update(batch(to_ask[start : start + BATCH]))
        return ((name, heard[name]) for name in dict.fromkeys(ids))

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

    def is_too_large(self, response: Response) -> bool:
        return False

    def examine(self, response: Response) -> None:
        """Sees every response first, to raise what only this service says, or to heed its headers."""

    def stop(self, problem: str, remedy: str) -> NoReturn:
        """Fail now, and at once on every later question."""
        self._stopped = ServiceError(self.service.name, problem, remedy)
        raise self._stopped from None

    def stop_for_key(self) -> NoReturn:
        self.stop(f"The key in {self.transport.key_variable} was refused", "Correct it, or unset it to go without.")

    def wait_for_turn(self, at_least: float = 0.0) -> None:
        with _turns_lock:
            now = time.monotonic()
            turn = max(now + at_least, _turns.get(self.transport.url, now) if self.pause else now)
            _turns[self.transport.url] = turn + self.pause
        if turn > now:
            sleep(turn - now)

    def _response(self, path: str, params: Mapping[str, str], json: Mapping[str, Any] | None) -> Response:
        """requests' own errors hold URLs and headers, so none is passed on."""
        self.wait_for_turn()
        try:
            try:
                response = self.transport.send(path, params, json)
            except requests.exceptions.ChunkedEncodingError:  # urllib3's retries end once the headers are in
                self.wait_for_turn(self.back_off)
                response = self.transport.send(path, params, json)
        except requests.exceptions.SSLError:
            remedy = "Check the clock. Behind a proxy, set REQUESTS_CA_BUNDLE to the file of its certificate."
            self.stop(f"No secure connection to {self.transport.host} could be made", remedy)
        except (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError) as error:
            if self._retry.connect is None or not _never_connected(error):
                self.stop("The service did not answer in time, or broke off", LATER)
            self.unreachable = True
            remedy = f"Check the network connection, or {self.service.url_variable} if you set it."
            self.stop(f"{self.transport.host} cannot be reached", remedy)
        except (requests.RequestException, ValueError):
            raise ServiceError(self.service.name, "Its answer or redirect cannot be followed", LATER) from None
        self._retry.connect = None  # it has been reached, so a failure to connect may pass
        self.examine(response)
        if response.status in self.service.throttles_with:
            self.stop(f"The service is turning requests away as too many (HTTP {response.status})", self._when_busy())
        return response

    def _body(self, response: Response) -> bytes | None:
        if response.status == 200:
            return response.body
        if self.is_unknown(response):
            return None
        if response.status in (401, 403):
            self.stop(f"The service denies access (HTTP {response.status})", LATER)
        if self.is_too_large(response):
            raise TooLargeError(self.service.name, "The service finds its answer too large to send", LATER)
        if response.status == 400:
            raise RefusedError(self.service.name, f"The request was refused (HTTP 400){self._reason(response)}", LATER)
        raise ServiceError(self.service.name, f"The service answered with an error (HTTP {response.status})", LATER)

    def _reason(self, response: Response) -> str:
        with suppress(msgspec.DecodeError, RecursionError):
            said = msgspec.json.decode(response.body, type=dict[str, Any])
            if isinstance(reason := said.get("message") or said.get("error"), str):
                return f": {self.transport.quoted(reason)}"
        return ""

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


class _Retry(Retry):
    """Lets a client see each refusal, since some are final, and keeps the service's pace between tries."""

    client: Client

    def increment(self, method: Any = None, url: Any = None, response: Any = None, *more: Any, **named: Any) -> Self:
        if response:
            self.client.examine(Response(response.status, response.headers, response.read(4096, decode_content=True)))
            if (wait := self._asked_wait(response)) > LONGEST_WAIT:
                self.client.stop(
                    f"The service asks for a pause of {wait / 60:.0f} minutes", f"Try again {after(wait)}."
                )
        later = super().increment(method, url, response, *more, **named)
        later.client = self.client
        return later

    def sleep(self, response: BaseHTTPResponse | None = None) -> None:
        back_off = min(self.client.back_off * 2 ** (len(self.history) - 1), LONGEST_WAIT)
        self.client.wait_for_turn(max(back_off, self._asked_wait(response)))

    def _asked_wait(self, response: BaseHTTPResponse | None) -> float:
        with suppress(InvalidHeader):
            return (response and self.get_retry_after(response)) or 0.0
        return 0.0


def after(seconds: float) -> str:
    return f"after {datetime.now(UTC) + timedelta(seconds=seconds + 59):%H:%M} UTC"


def _never_connected(error: requests.RequestException) -> bool:
    """requests also calls it a ConnectionError when a service hangs up or stalls."""
    return any(isinstance(getattr(each, "reason", None), ConnectTimeoutError | ProxyError) for each in error.args)
