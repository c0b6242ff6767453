"""Taking in candidates, each once, and deciding on them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import BadValueError, Notice, Remedy, UnknownNameError
from ..identity.identifiers import normalise_arxiv, normalise_doi, normalise_openalex
from ..identity.merging import merged
from ..identity.same_paper import PaperIndex
from ..identity.uniting import united
from ..identity.versions import identifiers
from ..records import Reading, Record
from ..screening import UNSCREENED, Candidate, Decision, Found, Search
from ..text import counted, tidy
from .adding import add_readings
from .gathering import TYPED
from .naming import paper_id
from .screening_records import free_search_id, last_decisions, today, user

_Fate = Literal["new", "again", "known", "turned-away", "passed-over"]
_BRING_BACK = Remedy("To bring it back, add it as a paper, or undo the decision.", "add", "undo")


@dataclass(frozen=True)
class Intake:
    """The corpus with the candidates in it."""

    corpus: Corpus
    searches: tuple[Search, ...]
    new: tuple[str, ...]  # the ids of the new candidates, each search's best first
    summary: str
    notices: tuple[Notice, ...]
    description: str  # for the list of changes that can be undone


def add_found(corpus: Corpus, found: Found) -> Intake:
    """Record the searches, and make candidates of what they found."""
    pool, searches = _Pool(corpus), {each.id: each for each in corpus.searches}
    ran, notices = list[Search](), list[Notice]()
    for run in found.runs:
        search = run.search
        if search.id in searches and searches[search.id].question != search.question:  # taken since it was planned
            search = replace(search, id=free_search_id(searches.values()))
        fates = Counter[_Fate]()
        for hit in run.hits:
            has_room = search.top is None or fates["new"] + fates["again"] < search.top
            fates[pool.take(hit, search.id, has_room=has_room)[0]] += 1
        search = replace(search, known=fates["known"], passed_over=fates["passed-over"])
        if (earlier := searches.get(search.id)) and not search.complete and earlier.fetched > search.fetched:
            search = earlier
        searches[search.id] = search
        ran.append(search)
        notices += _shortfalls(search)
    after = corpus.replace(candidates=pool.candidates, searches=searches.values())
    ids, decided = {each.id for each in ran if each.unscreened}, last_decisions(after)
    summary = pool.summary("new paper" if len(ids) == len(ran) > 0 else "new candidate")
    if ids:
        wanted = [each for each in after.candidates if each.paper.id not in decided and ids.intersection(each.found_by)]
        after = _decided(after, wanted, Decision(candidate="", decision="included", by=UNSCREENED, date=today()))
    return Intake(after, tuple(ran), tuple(pool.new), summary, (*found.notices, *notices), found.description)


def _shortfalls(search: Search) -> Iterable[Notice]:
    place, got = f"Search {search.id} at {search.service}", f"{search.fetched:,}"
    got += f" of {search.total:,}" if search.total else ""
    if search.is_at_limit and not search.pair:
        remedy = "Narrow it, or run it again with a higher limit: it goes on from there."
        yield Notice("at-limit", place, f"It stopped at its limit, after {got} records, and is not complete", remedy)
    elif search.was_cut_off:
        remedy = Remedy("Run it again to go on from there.", *(() if search.pair else ("update",)))
        yield Notice("cut-short", place, f"It was cut short after {got} records, which are saved", remedy)
    if search.lacks:
        yield Notice("lacks", place, search.lacks)


def add_candidates(corpus: Corpus, readings: Iterable[Reading], *, by: str | None = None) -> Intake:
    """Make candidates of what files or look-ups gave. A screening tool's labels decide on those that are waiting.

    The readings' own notices are not repeated in the result.
    """
    pool, searches, notices = _Pool(corpus), list[Search](), list[Notice]()
    labels: dict[int, Decision] = {}
    for reading in readings:
        name, fates = free_search_id((*corpus.searches, *searches)), list[_Fate]()
        source = PurePath(reading.source).name if reading.format != TYPED else reading.source
        for record in reading.records:
            if not (record.paper.title or identifiers(record.paper)):
                notices.append(Notice("whose-list", record.place, "It names no paper", "Give it a title.", "error"))
                continue
            fate, position = pool.take(Candidate(paper=record.paper, lists=record.lists), name)
            fates.append(fate)
            if record.decision and fate in ("new", "again"):
                who = by or f"labels in {source}"
                label = Decision(candidate="", decision=record.decision, reason=record.reason, by=who, date=today())
                if labels.setdefault(position, label).decision != label.decision:
                    message = f"It is labelled {label.decision} here and otherwise before, so the first label holds"
                    notices.append(Notice("two-labels", record.place, message, "Settle it in the file."))
            elif (record.decision, fate) == ("included", "turned-away"):
                notices.append(Notice("turned-away", record.place, "It was turned away, and stays out", _BRING_BACK))
            elif (record.decision, fate) == ("excluded", "known"):
                remedy = Remedy("Remove it, if the label is right.", "remove")
                notices.append(
                    Notice("in-corpus", record.place, "It is labelled excluded, and is in the corpus", remedy)
                )
        if "new" in fates:
            counts = {"fetched": len(fates), "total": len(fates), "known": fates.count("known"), "complete": True}
            searches.append(replace(Search(id=name, service="File", query=source, date=today(), kind="file"), **counts))
        else:  # a repeat, or labels coming back, identifies no further records
            pool.forget(name)
    after = corpus.replace(candidates=pool.candidates, searches=(*corpus.searches, *searches))
    groups: dict[Decision, list[Candidate]] = {}
    for position, label in labels.items():
        groups.setdefault(label, []).append(pool.candidates[position])
    for label, candidates in groups.items():
        after = _decided(after, candidates, label)
    summary = pool.summary()
    if tally := Counter(label.decision for label in labels.values()):
        summary += f" Their labels include {tally['included']:,} and exclude {tally['excluded']:,}."
    return Intake(after, tuple(searches), tuple(pool.new), summary, tuple(notices), "add candidates")


def decide(
    corpus: Corpus,
    ids: Iterable[str],
    *,
    include: bool,
    reason: str | None = None,
    categories: Sequence[str] = (),
    by: str | None = None,
) -> Corpus:
    """Include waiting candidates, in ``categories``, or exclude them for a reason. Deciding twice does nothing."""
    decision: Literal["included", "excluded"] = "included" if include else "excluded"
    reason, decided = tidy(reason or "") or None, last_decisions(corpus)
    if not include and not reason:
        raise BadValueError("", "An exclusion needs a reason", "Give a few words, such as: off topic.")
    chosen = []
    for candidate in candidates_named(corpus, ids):
        earlier = decided.get(candidate.paper.id)
        if earlier and earlier.decision != "included" and include:
            raise BadValueError(candidate.paper.id, f"It has been {earlier.decision}", _BRING_BACK)
        if earlier and earlier.decision == "included" and not include:
            raise BadValueError(candidate.paper.id, "It is in the corpus", Remedy("Remove it instead.", "remove"))
        if not earlier or (earlier.decision == "excluded" and earlier.reason != reason):
            chosen.append(candidate)
    judged = Decision(candidate="", decision=decision, reason=reason, by=by or user(), date=today())
    return _decided(corpus, chosen, judged, categories)


def candidates_named(corpus: Corpus, names: Iterable[str]) -> list[Candidate]:
    """Each by its id, DOI, arXiv id or OpenAlex id."""
    by_id, found = {each.paper.id: each for each in corpus.candidates}, {}
    for name in names:
        candidate = by_id.get(name)
        if not candidate:
            wanted = {
                f"doi:{normalise_doi(name)}",
                f"arxiv:{normalise_arxiv(name)}",
                f"openalex:{normalise_openalex(name)}",
            }
            candidate = next((each for each in corpus.candidates if wanted.intersection(identifiers(each.paper))), None)
        if not candidate:
            raise UnknownNameError("", f"There is no candidate '{name}'", Remedy("Look its id up.", "screen"))
        found[candidate.paper.id] = candidate
    return list(found.values())


def drop_search(corpus: Corpus, name: str) -> Corpus:
    """Run a saved search no more, at any service. It stays in the log, and its candidates stay."""
    search = next((each for each in corpus.searches if each.id == name), None)
    if not search:
        raise UnknownNameError(
            "", f"There is no search '{name}'", Remedy("The search log has the ids.", "search --log")
        )

    def is_same(other: Search) -> bool:
        return other.kind == search.kind and (other.kind in ("citing", "cited") or other.query == search.query)

    return corpus.replace(searches=(replace(each, dropped=True) if is_same(each) else each for each in corpus.searches))


def _decided(
    corpus: Corpus, candidates: Sequence[Candidate], decision: Decision, categories: Sequence[str] = ()
) -> Corpus:
    decisions = (*corpus.decisions, *(replace(decision, candidate=each.paper.id) for each in candidates))
    if decision.decision != "included" or not candidates:
        return corpus.replace(decisions=decisions)
    records = tuple(Record(replace(each.paper, id=""), each.lists, each.paper.id) for each in candidates)
    # Without the candidates, which adding would otherwise search for these papers.
    plain = corpus.replace(candidates=(), decisions=())
    added = add_readings(plain, [Reading("screening", "online", records)], categories=categories).corpus
    return added.replace(candidates=corpus.candidates, decisions=decisions)


class _Pool:
    """The candidates while many are arriving."""

    def __init__(self, corpus: Corpus) -> None:
        self.candidates, self.new = list(corpus.candidates), list[str]()
        self._papers, self._index = PaperIndex(corpus.papers), PaperIndex(each.paper for each in corpus.candidates)
        self._decided = last_decisions(corpus)
        self._ids = {*corpus.positions, *(each.paper.id for each in corpus.candidates)}
        self._fates = Counter[_Fate]()

    def take(self, hit: Candidate, search: str, *, has_room: bool = True) -> tuple[_Fate, int]:
        """What became of a record, and the position of its candidate."""
        fate, position = self._take(hit, search, has_room)
        self._fates[fate] += 1
        return fate, position

    def _take(self, hit: Candidate, search: str, has_room: bool) -> tuple[_Fate, int]:
        paper = replace(hit.paper, id="", corrections=())
        if self._papers.find(paper):
            return "known", -1
        matches = [each.position for each in self._index.compare(paper) if not each.differs]
        for position in matches:
            if decision := self._decided.get(self.candidates[position].paper.id):
                return "known" if decision.decision == "included" else "turned-away", position
        if matches:
            self._join(matches[0], replace(hit, paper=paper), search)
            return "again", matches[0]
        if not has_room or not (paper.title or identifiers(paper)):
            return "passed-over", -1
        paper = replace(paper, id=paper_id(paper, self._ids))
        self._ids.add(paper.id)
        self.new.append(paper.id)
        self.candidates.append(replace(hit, paper=paper, found_by=(search,)))
        return "new", self._index.append(paper)

    def _join(self, position: int, hit: Candidate, search: str) -> None:
        old = self.candidates[position]
        lists, best = old.lists, hit if (hit.specificity or 0) > (old.specificity or 0) else old
        for references in hit.lists:
            lists = united(lists, references)
        paper, found_by = merged(old.paper, hit.paper), tuple(dict.fromkeys((*old.found_by, search)))
        self.candidates[position] = replace(best, paper=paper, lists=lists, found_by=found_by)
        self._index.replace(position, paper)

    def forget(self, search: str) -> None:
        self.candidates = [
            replace(each, found_by=each.found_by[:-1]) if each.found_by[-1:] == (search,) else each
            for each in self.candidates
        ]

    def summary(self, noun: str = "new candidate") -> str:
        parts: dict[_Fate, str] = {
            "again": "found before",
            "known": "already in the corpus",
            "turned-away": "excluded or removed before",
            "passed-over": "ranked too low to keep",
        }
        rest = (f"{self._fates[fate]:,} {said}" for fate, said in parts.items() if self._fates[fate])
        return f"{counted(self._fates.total(), 'record')}: {', '.join((counted(len(self.new), noun), *rest))}."
