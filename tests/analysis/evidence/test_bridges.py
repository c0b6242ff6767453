import json

import pytest

from litgap.analysis.evidence.bridges import find_bridges
from litgap.analysis.evidence.missing import missing_works
from litgap.analysis.evidence.unread import unread_lists
from litgap.analysis.study import Study
from litgap.corpus.model import Entry
from tests.builders import cites, corpus_of, paper


@pytest.fixture(scope="module")
def study(bundled):
    return Study.of(bundled)


def test_progent_is_counter_evidence_to_the_provenance_gap(study):
    found = find_bridges(study, "provenance", "access-control").counter_evidence
    (progent,) = [each for each in found if each.work.name.startswith("Progent")]
    assert (progent.citing, progent.topic) == ("provenance", "access-control")
    assert not any(each.work.name.lower().startswith("react") for each in found)


def test_a_title_alone_can_place_a_work_in_the_other_topic():
    corpus = corpus_of(
        paper("p", "dams"),
        paper("q", "peat-bogs"),
        cites("p", Entry(title="Draining a peat bog"), Entry(title="Rivers")),
    )
    (found,) = find_bridges(Study.of(corpus), "dams", "peat-bogs").counter_evidence
    assert (found.work.name, found.topic) == ("Draining a peat bog", "peat-bogs")


def test_paths_bridges_and_shared_references():
    corpus = corpus_of(
        *(paper("p", "a"), paper("q", "b"), paper("review", short_name="Review"), paper("root"), paper("far")),
        *(cites("review", "p", "q"), cites("p", "root", "x", "far"), cites("q", "root", "x")),
    )
    found = find_bridges(Study.of(corpus), "b", "a")
    assert [each.paper.id for each in found.cite_both] == ["review"]
    assert [each.name for each in found.shared_references] == ["Invented study root", "10.5555/x"]
    paths = {tuple(each.id for each in path.papers): path.cites for path in found.paths}
    assert paths == {("p", "review", "q"): (False, True), ("p", "root", "q"): (True, False)}


def test_no_path_is_made_up():
    assert find_bridges(Study.of(corpus_of(paper("p", "a"), paper("q", "b"))), "a", "b").paths == ()


@pytest.mark.parametrize(
    ("words", "arxiv"),
    [("react: synergizing", "2210.03629"), ("defeating prompt injections", "2503.18813"), ("progent", "2504.11703")],
)
def test_a_missing_work_is_listed_once_however_it_is_spelled(study, words, arxiv):
    (work,) = [each for each in missing_works(study, top=10_000, least=1) if words in each.name.lower()]
    citing = {each.paper for each in study.corpus.lists if words in bytes(each.packed).decode().lower()}
    assert (work.identifier, {each.id for each in work.cited_by}) == (arxiv, citing)


LONG = "Sediment cores from nine upland reservoirs"


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (Entry(title=LONG), Entry(title=LONG.upper(), doi="10.5555/x"), True),
        (Entry(title=LONG, doi="10.5555/y"), Entry(title=LONG, doi="10.5555/x"), False),
        (Entry(("Ek, A",), "Editorial", 2001), Entry(("Bo Ash",), "Editorial", 2001), False),
        (Entry(("Ek A",), None, 2001, "J X", "4", "17"), Entry(("Ek, Ann",), "Mud", 2001, "Journal", "4", "17"), True),
        (Entry(arxiv="2401.99990"), Entry(doi="10.48550/arxiv.2401.99990"), True),
        (Entry(year=2020), Entry(year=2020), False),
    ],
)
def test_when_two_entries_are_one_work(first, second, same):
    corpus = corpus_of(paper("p"), paper("q"), cites("p", first), cites("q", second))
    assert len(missing_works(Study.of(corpus))) == same


def test_a_paper_of_the_corpus_is_not_missing(run):
    works = json.loads(run("missing", "--json", "--top", 500).stdout)
    assert len(works) > 50
    assert not {each["arxiv"] for each in works} & {each["id"] for each in json.loads(run("papers", "--json").stdout)}


def test_unread_lists_rank_by_what_they_settle():
    corpus = corpus_of(
        *(paper("alone", "a"), paper("twin1", "b"), paper("twin2", "b"), paper("read", "c"), paper("idle")),
        cites("read"),
    )
    ranked = [(each.paper.id, len(each.settles), len(each.gaps)) for each in unread_lists(Study.of(corpus))]
    assert ranked == [("alone", 1, 2), ("twin1", 0, 2), ("twin2", 0, 2), ("idle", 0, 0)]


def test_a_textbook_is_no_counter_evidence_and_comes_after_a_work_peculiar_to_the_pair():
    sides = [paper(f"{side}{n}", side) for side in "ab" for n in range(4)]
    others = [paper(f"c{n}", "c") for n in range(60)]
    lists = [cites(each.id, "textbook", *(["peculiar"] * each.id.endswith(("0", "1")))) for each in sides]
    lists += [cites(each.id, "textbook" if number < 20 else f"own{number}") for number, each in enumerate(others)]
    found = find_bridges(Study.of(corpus_of(*sides, *others, *lists)), "a", "b")
    assert [each.work.name for each in found.counter_evidence] == ["10.5555/peculiar"]
    assert [each.name for each in found.shared_references] == ["10.5555/peculiar", "10.5555/textbook"]


def test_a_side_is_told_to_read_what_is_near_its_work_and_new_to_it():
    near = {"title": "Peat drainage behind dams"}
    corpus = corpus_of(
        paper("reader", "a", **near),
        *(paper("known", "b", **near), paper("far", "b"), paper("near", "b", **near)),
        *(paper("withdrawn", "b", retracted=True, **near), paper("fan"), cites("fan", "far"), cites("reader", "known")),
    )
    assert [each.id for each in find_bridges(Study.of(corpus), "a", "b").b_reading] == ["near", "far", "known"]
