"""A synthetic literature that the local server can search, in each service's own syntax and with its own limits.

The ``world`` fixture is empty until a test publishes something::

    world.publish(1, "Voles in winter", cites=[2, 3])
"""

import re
from dataclasses import dataclass
from xml.sax.saxutils import escape

import pytest

from tests.replay import Answer, feed

SURNAMES = ("Quill", "Marsh", "Dune", "Fenn", "Heath", "Tarn", "Brook")


@dataclass
class Item:
    number: int
    title: str
    abstract: str
    date: str
    cites: tuple
    at: tuple
    fame: int  # citations from beyond this world
    is_preprint: bool

    @property
    def openalex(self):
        return f"W{1000 + self.number}"

    @property
    def doi(self):
        return None if self.is_preprint else f"10.5555/{self.number}"

    @property
    def arxiv(self):
        return f"{self.date[2:4]}{self.date[5:7]}.{self.number:05d}" if "arxiv" in self.at else None

    @property
    def author(self):
        return f"Ada {SURNAMES[self.number % len(SURNAMES)]}"

    def has(self, term, *fields):
        text = " | ".join(" ".join(re.findall(r"\w+", getattr(self, name).lower())) for name in fields)
        term = term.strip('"').lower()
        return (f" {term[:-1]}" if term.endswith("*") else f" {term} ") in f" {text} "


def _fits(item, query, operators):
    """Strictly from left to right, so a translation that leans on precedence, or on a space, fails."""
    tokens = re.findall(r'(?:\w+:)?"[^"]*"|\w+:\[[^]]*]|[()|+-]|[^\s()]+', query)[::-1]

    def one():
        token = tokens.pop()
        if token == "(":
            value = expression()
            assert tokens.pop() == ")"
            return value
        if token == "-":
            return not one()
        assert token not in operators, query
        field, _, term = token.rpartition(":")
        assert bool(field) == ("ANDNOT" in operators), query
        if field == "submittedDate":
            first, last = re.fullmatch(r"\[(\d{8})0000 TO (\d{8})2359]", term).groups()
            return first <= item.date.replace("-", "") <= last
        return item.has(term, *{"ti": ["title"], "abs": ["abstract"], "": ["title", "abstract"]}[field])

    def expression():
        value, used = one(), set()
        while tokens and tokens[-1] != ")":
            used.add(operator := tokens.pop())
            value = operators[operator](value, one())
        assert len(used) < 2, query
        return value

    return expression()


_AND, _OR, _BUT = (lambda a, b: a and b), (lambda a, b: a or b), (lambda a, b: a and not b)
SYNTAX = {
    "openalex": {"AND": _AND, "OR": _OR, "NOT": _BUT},
    "arxiv": {"AND": _AND, "OR": _OR, "ANDNOT": _BUT},
    "s2": {"+": _AND, "|": _OR},
}


class World:
    def __init__(self, replay):
        self.items, self.replay = {}, replay
        self.credits, self.bulk_page = 1000, 1000
        self.trouble = lambda request: None  # may give an Answer in place of the right one
        for start, answer in {"/openalex/works": self._openalex, "/arxiv": self._arxiv, "/s2/": self._s2}.items():
            replay.serve(start, lambda request, answer=answer: self.trouble(request) or answer(request))

    def publish(
        self, number, title, abstract="", *, date="2020-05-06", cites=(), at=tuple(SYNTAX), fame=0, preprint=False
    ):
        self.items[number] = Item(number, title, abstract, date, tuple(cites), at, fame, preprint)
        return self.items[number]

    def _at(self, service, query=None):
        items = [each for each in self.items.values() if service in each.at]
        return [each for each in items if query is None or _fits(each, query, SYNTAX[service])]

    def _citers(self, item):
        return [each for each in self.items.values() if item.number in each.cites]

    def _openalex(self, request):
        query, items = request.query, self._at("openalex", request.query.get("search.exact"))
        if request.path != "/openalex/works":
            name = request.path.removeprefix("/openalex/works/")
            found = [each for each in items if name in (each.openalex, f"doi:{each.doi}")]
            return Answer(self._work(found[0], None)) if found else Answer("<h1>Not Found</h1>", 404)
        cost = 10 if "search" in str(query) else 1
        if cost > self.credits:
            return Answer({"message": "Insufficient budget."}, 429, {"Retry-After": 14314})
        self.credits -= cost
        for key, _, value in (each.partition(":") for each in query.get("filter", "").split(",") if each):
            values = set(value.split("|"))
            tests = {
                "title_and_abstract.search": lambda each, value=value: _fits(each, value, SYNTAX["openalex"]),
                "from_publication_date": lambda each, value=value: each.date >= value,
                "to_publication_date": lambda each, value=value: each.date <= value,
                "ids.openalex": lambda each, values=values: each.openalex in values,
                "doi": lambda each, values=values: (each.doi or f"10.48550/arxiv.{each.arxiv}") in values,
                "cites": lambda each, values=values: any(f"W{1000 + number}" in values for number in each.cites),
            }
            if key not in tests or len(values) > 100 or int(query["per_page"]) > 100:
                return Answer({"error": "Invalid query parameters error.", "message": f"{key} is not valid"}, 400)
            items = list(filter(tests[key], items))
        start = int(query.get("cursor", "*").replace("*", "0"))
        page = items[start : start + int(query["per_page"])]
        meta = {"count": len(items), "next_cursor": str(start + len(page)) if page else None}
        results = [self._work(each, query["select"].split(",")) for each in page]
        return Answer({"meta": meta, "results": results}, headers={"X-RateLimit-Remaining": self.credits})

    def _work(self, item, fields):
        index = {}
        for place, word in enumerate(item.abstract.split()):
            index.setdefault(word, []).append(place)
        work = {
            "id": f"https://openalex.org/{item.openalex}",
            "doi": f"https://doi.org/{item.doi or f'10.48550/arxiv.{item.arxiv}'}",
            "title": item.title,
            "publication_year": int(item.date[:4]),
            "publication_date": item.date,
            "authorships": [{"author": {"display_name": item.author}}],
            "abstract_inverted_index": index or None,
            "referenced_works": [f"https://openalex.org/W{1000 + number}" for number in item.cites],
            "cited_by_count": item.fame + len(self._citers(item)),
        }
        return {name: value for name, value in work.items() if fields is None or name in fields}

    def _arxiv(self, request):
        query = request.query
        items = sorted(self._at("arxiv", query.get("search_query")), key=lambda each: each.date, reverse=True)
        if "id_list" in query:
            items = [each for each in items if each.arxiv in query["id_list"].split(",")]
        start = int(query["start"])
        entries = [
            f"<entry><id>http://arxiv.org/abs/{each.arxiv}v1</id><title>{escape(each.title)}</title>"
            f"<author><name>{each.author}</name></author><summary>{escape(each.abstract)}</summary>"
            f"<published>{each.date}T10:00:00Z</published></entry>"
            for each in items[start : start + int(query["max_results"])]
        ]
        return Answer(feed(entries, len(items)))

    def _s2(self, request):
        path, query = request.path.removeprefix("/s2/paper/"), request.query
        since, _, until = query.get("publicationDateOrYear", ":").partition(":")
        items = [each for each in self._at("s2", query.get("query")) if since <= each.date <= (until or "9")]
        if path == "batch":
            known = {
                name: each
                for each in items
                for name in (f"DOI:{each.doi}", f"ARXIV:{each.arxiv}", f"{each.number:040x}")
            }
            return Answer([self._paper(known[name]) if name in known else None for name in request.json["ids"]])
        if path == "search/bulk":
            end = int(query.get("token", 0)) + self.bulk_page
            data = [self._paper(each) for each in items[end - self.bulk_page : end]]
            return Answer({"total": len(items), "token": str(end) if end < len(items) else None, "data": data})
        seed, start = self.items[int(path.split("/")[0], 16)], int(query["offset"])
        is_back, end = path.endswith("references"), start + int(query["limit"])
        linked = [each for each in items if (each.number in seed.cites if is_back else seed.number in each.cites)]
        data = [{"citedPaper" if is_back else "citingPaper": self._paper(each)} for each in linked[start:end]]
        return Answer({"data": data} | ({"next": end} if end < len(linked) else {}))

    def _paper(self, item):
        return {
            "paperId": f"{item.number:040x}",
            "externalIds": {"DOI": item.doi, "ArXiv": item.arxiv},
            "title": item.title,
            "abstract": item.abstract,
            "year": int(item.date[:4]),
            "publicationDate": item.date,
            "authors": [{"name": item.author}],
            "referenceCount": len(item.cites),
            "citationCount": item.fame + len(self._citers(item)),
        }


@pytest.fixture
def world(replay):
    return World(replay)
