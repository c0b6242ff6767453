"""All bodies here are synthetic."""

import gzip
import json
import os
import threading
import time
import traceback
import zlib
from email.utils import formatdate

import pytest

from litgap.corpus.sources.cache import MAX_AGE, Cache
from litgap.corpus.sources.client import Client
from litgap.corpus.sources.transport import Service, ServiceError
from tests.replay import Answer, Replay

KEY = "invented-key-1234"


@pytest.fixture
def connect(replay, cache, monkeypatch):
    def connect(url=replay.url, **settings):
        monkeypatch.setenv("TEST_URL", url)

        class Invented(Client):
            service = Service(
                "Invented", "TEST_URL", "", pause=3.0, key_variables=("TEST_KEY",), key_header="x-key", **settings
            )

        return Invented(cache)

    return connect


def cached(cache):
    return [zlib.decompress(file.read_bytes()) for file in cache.folder.glob("*.answer")]


def test_a_good_answer_is_asked_for_once_even_by_a_later_run(replay, connect):
    replay.serve("/a", {"n": 1})
    assert [connect().ask("/a", json.loads) for _ in range(2)] == [{"n": 1}, {"n": 1}]
    assert len(replay.requests) == 1


def test_the_cache_tells_questions_and_servers_apart(replay, connect):
    replay.serve("/", lambda request: Answer([request.path, request.query]))
    assert connect().ask("/a", json.loads, {"q": "1"}) == ["/a", {"q": "1"}]
    assert connect().ask("/a", json.loads, {"q": "2"}) == ["/a", {"q": "2"}]
    assert connect(replay.url + "/mirror").ask("/a", json.loads, {"q": "2"}) == ["/mirror/a", {"q": "2"}]


@pytest.mark.parametrize(("body", "status"), [("{}", 429), ("{}", 500), ("{}", 400), ("<p>Log in</p>", 200)])
def test_an_error_is_never_cached(replay, connect, cache, body, status):
    replay.serve("/a", body, status)
    with pytest.raises(ServiceError, match=r"^Invented: "):
        connect().ask("/a", json.loads)
    assert cached(cache) == []


def test_an_unknown_thing_is_asked_for_again(replay, connect):
    assert connect().ask("/a", json.loads) is None
    replay.serve("/a", [1])
    assert connect().ask("/a", json.loads) == [1]


@pytest.mark.parametrize("spoil", ["age", "cut", "other form"])
def test_an_old_or_damaged_answer_is_asked_for_again(replay, connect, cache, spoil):
    replay.serve("/a", [1], times=1)
    replay.serve("/a", [2])
    connect().ask("/a", json.loads)
    (file,) = cache.folder.glob("*.answer")
    if spoil == "age":
        os.utime(file, (0, file.stat().st_mtime - MAX_AGE - 1))
    else:
        file.write_bytes(file.read_bytes()[:-2] if spoil == "cut" else zlib.compress(b"<p>"))
    assert connect().ask("/a", json.loads) == [2]


def test_pruning_removes_only_old_answers(cache):
    cache.put("old", b"1")
    os.utime(next(cache.folder.glob("*.answer")), (0, 0))
    cache.put("new", b"2")
    cache.prune()
    assert cached(cache) == [b"2"]


def test_a_cache_that_cannot_be_written_costs_nothing(tmp_path):
    (tmp_path / "file").write_bytes(b"")
    cache = Cache(tmp_path / "file")
    cache.put("question", b"answer")
    assert cache.get("question") is None


def test_requests_are_paced_across_clients_except_towards_loopback(replay, connect, waits):
    for path in ("/a", "/b"):
        connect().ask(path, json.loads)
    assert waits == []
    for path in ("/a", "/b"):
        client = connect(replay.url + "/paced")
        client.pause = 100.0
        client.ask(path, json.loads)
    assert waits == [pytest.approx(100, abs=20)]


def test_another_host_gets_the_services_own_pace(connect):
    client = connect("https://mirror.invalid")  # made, and never asked
    assert (client.pause, client.back_off) == (3.0, 2.0)


def test_throttling_is_retried_with_back_off_and_then_given_up_for_the_run(replay, connect, waits):
    replay.serve("/", "Slow down", 429)
    client = connect()
    client.back_off = 2.0
    for path in ("/a", "/b"):
        with pytest.raises(ServiceError, match=r"too many \(HTTP 429\). Try again later, or set TEST_KEY"):
            client.ask(path, json.loads)
    assert waits == pytest.approx([2, 4, 8])
    assert len(replay.requests) == 4


def test_retry_after_is_obeyed(replay, connect, waits):
    replay.serve("/a", "", 503, headers={"Retry-After": "7"}, times=1)
    replay.serve("/a", [1])
    assert connect().ask("/a", json.loads) == [1]
    assert waits == pytest.approx([7])


@pytest.mark.parametrize(("ahead", "least", "most"), [(30, 25, 30), (-30, 0, 1), (None, 0, 1)])
def test_retry_after_may_be_a_date_or_nonsense(replay, connect, waits, ahead, least, most):
    when = "soon" if ahead is None else formatdate(time.time() + ahead, usegmt=True)
    replay.serve("/a", "", 429, headers={"Retry-After": when}, times=1)
    replay.serve("/a", [1])
    assert connect().ask("/a", json.loads) == [1]
    assert least < sum(waits) <= most


def test_a_long_retry_after_is_not_slept_on(replay, connect, waits):
    replay.serve("/a", "", 429, headers={"Retry-After": "7200"})
    with pytest.raises(ServiceError, match="a pause of 120 minutes"):
        connect().ask("/a", json.loads)
    assert waits == []


def test_one_broken_record_does_not_stop_the_service_but_three_in_a_row_do(replay, connect):
    replay.serve("/good", [1])
    replay.serve("/bad", "", 500)
    client, answers = connect(), []
    for path in ("/bad", "/bad", "/good1", "/bad", "/good2", "/bad", "/bad", "/bad", "/good3"):
        try:
            answers.append(client.ask(path, json.loads))
        except ServiceError:
            answers.append(None)
    assert [place for place, answer in enumerate(answers) if answer] == [2, 4]


def test_no_network_fails_at_once_and_plainly(connect, no_network, waits):
    with pytest.raises(ServiceError) as caught:
        connect(no_network).ask("/a", json.loads)
    assert str(caught.value).startswith("Invented: 127.0.0.1 cannot be reached. Check the network connection")
    assert waits == []


def test_a_service_that_stalls_times_out(replay, connect):
    over = threading.Event()
    replay.serve("/a", lambda _: Answer(over.wait(10)))
    with pytest.raises(ServiceError, match="did not answer in time"):
        connect(timeout=0.05, tries=2).ask("/a", json.loads)
    over.set()


def test_an_answer_that_is_cut_short_is_asked_for_again(replay, connect):
    replay.serve("/a", "12", headers={"Content-Length": 3}, times=1)
    replay.serve("/a", "123")
    assert connect().ask("/a", json.loads) == 123


@pytest.mark.parametrize("packed", [False, True])
def test_size_is_limited_after_unpacking(replay, connect, packed):
    body = b" " * 200_000 + b"1"
    replay.serve("/a", gzip.compress(body) if packed else body, headers={"Content-Encoding": "gzip"} if packed else {})
    with pytest.raises(ServiceError, match=r"larger than the limit of 0.1 MB"):
        connect(size_limit=100_000).ask("/a", json.loads)


def test_a_key_is_sent_in_a_header_and_never_stored_even_if_echoed(replay, connect, cache, monkeypatch):
    monkeypatch.setenv("TEST_KEY", f" {KEY}\n")
    replay.serve("/echo", lambda request: Answer(request.headers))
    replay.serve("/plain", [1])
    assert connect().ask("/echo", json.loads)["x-key"] == KEY
    connect().ask("/plain", json.loads)
    assert cached(cache) == [b"[1]"]


def test_a_key_follows_a_redirect_only_within_its_server(replay, connect, monkeypatch):
    monkeypatch.setenv("TEST_KEY", KEY)
    other = Replay()
    try:
        replay.serve("/a", "moved", 301, headers={"Location": "/b"})
        replay.serve("/b", "moved", 302, headers={"Location": f"{other.url}/c"})
        other.serve("/c", "moved", 302, headers={"Location": "/d"})
        other.serve("/d", [1])
        assert connect().ask("/a", json.loads) == [1]
    finally:
        other.close()
    assert [request.headers.get("x-key") for request in replay.requests + other.requests] == [KEY, KEY, None, None]


def test_a_redirect_loop_ends(replay, connect):
    replay.serve("/a", "", 302, headers={"Location": "/a"})
    with pytest.raises(ServiceError, match="redirect cannot be followed"):
        connect().ask("/a", json.loads)
    assert len(replay.requests) == 6


@pytest.mark.parametrize("key", [f"{KEY}\nmore", f"{KEY}”"])
def test_a_key_that_cannot_be_sent_is_named_and_not_shown(replay, connect, monkeypatch, key):
    monkeypatch.setenv("TEST_KEY", key)
    with pytest.raises(ServiceError, match="TEST_KEY holds a character") as caught:
        connect().ask("/a", json.loads)
    assert KEY not in "".join(traceback.format_exception(caught.value))
    assert replay.requests == []


@pytest.mark.parametrize("url", ["127.0.0.1:80", "ftp://127.0.0.1", "http://", "http://127.0.0.1:port"])
def test_a_bad_base_url_is_refused_by_the_name_of_its_variable(connect, url):
    with pytest.raises(ServiceError, match=r"^TEST_URL: This is not an http or https address"):
        connect(url)
