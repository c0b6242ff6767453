"""A local stand-in for every online service. Its own bodies are synthetic: small, and shaped like the real ones.

The ``replay`` fixture points litgap at it. It knows no paper until a test gives it one::

    replay.arxiv("2401.00001", title="An invented study")
    replay.semantic_scholar(arxiv="2401.00001", title="An invented study", references=[{"doi": "10.5555/a"}])

``replay.serve`` answers a path with any body, such as a recorded one or an error.
"""

import json
import socket
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

import pytest

PATHS = {
    "LITGAP_ARXIV_URL": "/arxiv",
    "LITGAP_ARXIV_PDF_URL": "/pdf",
    "LITGAP_SEMANTIC_SCHOLAR_URL": "/s2",
    "LITGAP_OPENALEX_URL": "/openalex",
    "LITGAP_CROSSREF_URL": "/crossref",
    "LITGAP_NVD_URL": "/nvd",
}
KEYS = ("S2_API_KEY", "SEMANTIC_SCHOLAR_API_KEY", "OPENALEX_API_KEY", "CROSSREF_MAILTO", "NVD_API_KEY")
TITLE, AUTHORS = "An invented study of nothing in particular", ("Ada Quill", "Bo Marsh")


@dataclass(frozen=True)
class Request:
    path: str
    query: dict
    headers: dict
    json: dict | None


@dataclass(frozen=True)
class Answer:
    body: object = b""  # bytes, text, or anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


class Replay:
    def __init__(self):
        self.requests = []
        self._routes, self._entries, self._indexed, self._works, self._deposits, self._cves = [], {}, [], [], {}, {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.replay = self
        self._server.handle_error = lambda *_: None  # a client that hangs up is part of some tests
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {variable: self.url + path for variable, path in PATHS.items()}
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def asked(self, start):
        return [request for request in self.requests if request.path.startswith(start)]

    def serve(self, start, body=b"", status=200, /, *, headers=None, times=None, **query):
        """Answer the paths that begin so and have this query. ``body`` may be a function that gives an Answer."""
        answer = body if callable(body) else lambda _: Answer(body, status, headers or {})
        self._routes.append({"start": start, "query": query, "answer": answer, "times": times})

    def arxiv(self, id, *, title=TITLE, authors=AUTHORS, version=1, posted="2024-01-02", updated=None, **more):
        """``more`` may give a doi or a comment."""
        names = "".join(f"<author><name>{escape(name)}</name></author>" for name in authors)
        extras = "".join(f"<arxiv:{name}>{escape(value)}</arxiv:{name}>" for name, value in more.items())
        self._entries[id] = (
            f"<entry><id>http://arxiv.org/abs/{id}v{version}</id><title>{escape(title)}</title>{names}{extras}"
            f"<published>{posted}T10:00:00Z</published><updated>{updated or posted}T10:00:00Z</updated>"
            "<summary> An invented\n abstract.</summary></entry>"
        )

    def semantic_scholar(self, *, title=TITLE, authors=AUTHORS, year=2024, references=(), count=None, **ids):
        """``references`` are dicts of title, year, doi and arxiv, or None where they are withheld."""
        paper = _indexed(title=title, authors=authors, year=year, **ids)
        stated = len(references or ()) if count is None else count
        self._indexed.append((paper | {"paperId": f"{len(self._indexed):040x}", "referenceCount": stated}, references))

    def crossref(self, doi, *, title=TITLE, authors=AUTHORS, issued=(2024, 5), references=(), **more):
        """``references`` are DOIs, or items in Crossref's own form. ``more`` has its keys, with _ for -."""
        items = [{"key": "r", "DOI": each} if isinstance(each, str) else each for each in references]
        self._deposits[doi] = {
            "DOI": doi,
            "type": "journal-article",
            "title": [title],
            "author": [dict(zip(("given", "family"), name.rsplit(" ", 1), strict=True)) for name in authors],
            "issued": {"date-parts": [list(issued)]},
            "container-title": ["Invented Letters"],
            "reference-count": len(items),
            **({"reference": items} if items else {}),
            **{name.replace("_", "-"): value for name, value in more.items()},
        }

    def openalex(self, id, *, doi=None, pmid=None, title=TITLE, authors=AUTHORS, year=2024, references=(), **more):
        """``references`` are OpenAlex ids."""
        work = {
            "id": f"https://openalex.org/{id}",
            "doi": doi and f"https://doi.org/{doi}",
            "ids": {"pmid": f"https://pubmed.ncbi.nlm.nih.gov/{pmid}"} if pmid else {},
            "title": title,
            "publication_year": year,
            "authorships": [{"author": {"display_name": name}} for name in authors],
            "referenced_works": [f"https://openalex.org/{cited}" for cited in references],
        }
        self._works.append(({id, f"doi:{doi}", f"pmid:{pmid}"}, work | more))

    def nvd(self, id, *, published="2024-01-31", scores=(), cwe=(), status="Analyzed"):
        self._cves[id] = {
            "id": id,
            "published": f"{published}T22:15:53.780",
            "vulnStatus": status,
            "metrics": {"cvssMetricV31": [{"cvssData": {"baseScore": score}} for score in scores]},
            "weaknesses": [{"description": [{"lang": "en", "value": name}]} for name in cwe],
        }

    def answer(self, request):
        self.requests.append(request)
        for route in self._routes:
            fits = request.path.startswith(route["start"]) and route["query"].items() <= request.query.items()
            if fits and route["times"] != 0:
                route["times"] = route["times"] and route["times"] - 1
                return route["answer"](request)
        service, _, rest = request.path[1:].partition("/")
        return getattr(self, f"_answer_{service}", lambda *_: Answer("<p>Not here</p>", 404))(rest, request)

    def _answer_arxiv(self, _, request):
        ids = request.query["id_list"].split(",") if "id_list" in request.query else self._entries
        entries = [self._entries[id] for id in ids if id in self._entries]
        return Answer(feed(entries[: int(request.query.get("max_results", 10))], len(entries)))

    def _answer_s2(self, path, request):
        if path == "paper/batch":
            known = {
                f"{key.upper()}:{id}": each for each, _ in self._indexed for key, id in each["externalIds"].items()
            }
            papers = [known.get(name) for name in request.json["ids"]]
            return Answer(papers) if any(papers) else Answer({"error": "No valid paper ids given"}, 400)
        if path == "paper/search/match":
            best = [paper for paper, _ in self._indexed[:1]]
            return Answer({"data": best}) if best else Answer({"error": "Title match not found"}, 404)
        references = self._indexed[int(path.split("/")[1], 16)][1]
        if references is None:
            return Answer({"data": None})
        start, limit = int(request.query["offset"]), int(request.query["limit"])
        if start + limit >= 10_000:
            return Answer({"error": "offset + limit must be < 10000"}, 400)
        page = {"data": [{"citedPaper": _indexed(**each)} for each in references[start : start + limit]]}
        return Answer(page | ({"next": start + limit} if start + limit < len(references) else {}))

    def _answer_crossref(self, path, _):
        if path == "works":
            return Answer({"message": {"items": list(self._deposits.values())}})
        work = self._deposits.get(path.removeprefix("works/"))
        return Answer({"message": work}) if work else Answer("Resource not found.", 404)

    def _answer_openalex(self, path, request):
        if path == "works":
            ids = set(request.query["filter"].removeprefix("ids.openalex:").split("|"))
            works = [work for names, work in self._works if names & ids]
            return Answer({"meta": {"count": len(works), "next_cursor": None}, "results": works})
        found = [work for names, work in self._works if path.removeprefix("works/") in names]
        return Answer(found[0]) if found else Answer("<h1>Not Found</h1>", 404)

    def _answer_nvd(self, _, request):
        return Answer(envelope(*(cve for id, cve in self._cves.items() if id == request.query["cveId"])))


def feed(entries, total):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" '
        f'xmlns:os="http://a9.com/-/spec/opensearch/1.1/"><os:totalResults>{total}</os:totalResults>'
        f"{''.join(entries)}</feed>"
    )


def envelope(*cves):
    return {"totalResults": len(cves), "vulnerabilities": [{"cve": cve} for cve in cves]}


def _indexed(title=None, authors=(), year=None, doi=None, arxiv=None):
    ids = {name: value for name, value in (("DOI", doi), ("ArXiv", arxiv)) if value}
    return {"title": title, "year": year, "externalIds": ids, "authors": [{"name": name} for name in authors]}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(unquote(url.path), dict(parse_qsl(url.query)), dict(self.headers), json.loads(sent or "null"))
        answer = self.server.replay.answer(request)
        text = answer.body if isinstance(answer.body, str | bytes) else json.dumps(answer.body)
        body = text.encode() if isinstance(text, str) else text
        self.send_response(answer.status)
        for name, value in ({"Content-Length": len(body)} | answer.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def no_network(monkeypatch):
    """Every service is at a port of this machine on which nothing listens, and no key is set. Gives that address."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}"
        for variable, path in PATHS.items():
            monkeypatch.setenv(variable, url + path)
        for variable in KEYS:
            monkeypatch.delenv(variable, raising=False)
        yield url


@pytest.fixture
def replay(no_network, monkeypatch):
    server = Replay()
    for variable, url in server.environment.items():
        monkeypatch.setenv(variable, url)
    yield server
    server.close()
