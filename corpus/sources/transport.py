"""One request to one service: where it goes, which key it carries, and how much may come back."""

import ipaddress
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from ..errors import LitgapError
from ..text import cut

MEGABYTE = 1_000_000
CONNECT_TIMEOUT = 4.0
LATER = "Try again later."


class ServiceError(LitgapError):
    """An online service cannot be reached, refuses, or answers with something unreadable."""


class RefusedError(ServiceError):
    """The service finds fault with the request itself, so asking again in the same words is of no use."""


class TooLargeError(ServiceError):
    """The service would answer a request for less."""


@dataclass(frozen=True)
class Service:
    """How a service wants to be asked. Times are in seconds."""

    name: str
    url_variable: str
    default_url: str
    pause: float  # between two requests
    back_off: float = 2.0  # before the first retry; it doubles each time
    tries: int = 4
    timeout: float = 30.0
    size_limit: int = 20 * MEGABYTE
    throttles_with: tuple[int, ...] = (429,)
    key_variables: tuple[str, ...] = ()
    key_header: str = ""
    key_format: str = "{key}"
    credit: str = ""  # the words that its terms ask us to show


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str] = field(repr=False)
    body: bytes = field(repr=False)


class _Session(requests.Session):
    def __init__(self, key_header: str, retry: Retry) -> None:
        super().__init__()
        for scheme in ("https://", "http://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry))
        self.key_header = key_header
        self.max_redirects = 5
        self.auth = lambda request: request  # or a line of ~/.netrc would replace the key
        self.headers["User-Agent"] = f"litgap/{version('litgap')}"
        self.hooks["response"].append(_skip_body_of_redirect)

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        # requests would do this for a header named Authorization only.
        if urlsplit(response.url)[:2] != urlsplit(prepared_request.url or "")[:2]:
            prepared_request.headers.pop(self.key_header, None)


def _skip_body_of_redirect(response: requests.Response, **_: Any) -> None:
    if response.is_redirect:
        response.close()


class Transport:
    def __init__(self, service: Service, retry: Retry) -> None:
        self.service = service
        self.url = (os.environ.get(service.url_variable, "").strip() or service.default_url).rstrip("/")
        self.host = _host(self.url, service.url_variable)
        self.is_local = _is_loopback(self.host)
        self.key_variable = next((name for name in service.key_variables if os.environ.get(name, "").strip()), None)
        self._key = os.environ[self.key_variable].strip() if self.key_variable else ""
        self._session = _Session(service.key_header, retry)
        self._session.trust_env = not self.is_local  # a proxy cannot reach this machine's loopback

    def close(self) -> None:
        self._session.close()

    def holds_key(self, body: bytes) -> bool:
        return bool(self._key) and self._key.encode() in body

    def quoted(self, text: str) -> str:
        """A service's own words, made fit for an error message. Some services echo a key that they refuse."""
        text = text.replace(self._key, "[key]") if self._key else text
        text = " ".join("".join(c if c.isprintable() else " " for c in text[:1000]).split())
        return cut(text, 160)

    def send(self, path: str, params: Mapping[str, str], json: Mapping[str, Any] | None) -> Response:
        service = self.service
        with self._session.request(
            "GET" if json is None else "POST",
            self.url + path,
            params=params,
            json=json,
            headers=self._key_headers(),
            timeout=(CONNECT_TIMEOUT, service.timeout),
            stream=True,
        ) as response:
            return Response(response.status_code, response.headers, self._body(response))

    def _key_headers(self) -> dict[str, str]:
        if not self._key:
            return {}
        # Left to requests, this mistake would be reported with the key in the message.
        if not (self._key.isascii() and self._key.isprintable()):
            problem = f"{self.key_variable} holds a character that cannot be sent"
            raise ServiceError(self.service.name, problem, "Set it again, or unset it.")
        return {self.service.key_header: self.service.key_format.format(key=self._key, version=version("litgap"))}

    def _body(self, response: requests.Response) -> bytes:
        deadline = time.monotonic() + 4 * self.service.timeout
        body = bytearray()
        for chunk in response.iter_content(16_384):
            body += chunk
            if len(body) > self.service.size_limit:
                problem = f"The answer is larger than the limit of {self.service.size_limit / MEGABYTE:g} MB"
                raise ServiceError(self.service.name, problem, "Add the paper from a file instead.")
            if time.monotonic() > deadline:
                raise requests.ReadTimeout
        return bytes(body)


def _host(url: str, variable: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.hostname
    except ValueError:
        pass
    raise ServiceError(variable, "This is not an http or https address", "Correct it, or unset it.")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
