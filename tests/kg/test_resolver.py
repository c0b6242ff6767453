from litgap.corpus.model import Correction, Entry
from litgap.corpus.storage.store import create_corpus, editing, open_corpus
from litgap.kg import matching
from litgap.kg.resolver import matched_entries, resolve
from tests.builders import OUTSIDE, cites, corpus_of, paper

TITLE = "Peat depth from hand probes in winter"
CORPUS = corpus_of(
    paper("a"),
    paper("b", title=TITLE),
    paper("c", corrections=(Correction(cited="a", cites=False), Correction(cited="b", relation="evaluates-on"))),
    cites("c", "a"),
    cites("a", OUTSIDE, Entry(title=TITLE), "a", "b", "c"),
    cites("b", Entry(doi="10.5555/a", other_dois=("10.5555/c",))),
)


def described(citations):
    return [(each.citing.id, each.cited.id, each.rule, each.entry_number, each.relation) for each in citations]


def test_each_citation_is_made_once_by_its_surest_entry_and_corrections_win():
    assert described(resolve(CORPUS)) == [
        ("a", "b", "doi", 4, None),
        ("a", "c", "doi", 5, None),
        ("b", "a", "doi", 1, None),
        ("b", "c", "doi", 1, None),
        ("c", "b", "correction", None, "evaluates-on"),
    ]


def test_a_relation_keeps_the_entry_that_it_is_about():
    said = paper("a", corrections=(Correction(cited="b", relation="compares-with"),))
    assert described(resolve(corpus_of(said, paper("b"), cites("a", "b")))) == [("a", "b", "doi", 1, "compares-with")]


def test_no_papers_and_no_lists(tmp_path):
    assert len(resolve(corpus_of())) == len(resolve(corpus_of(paper("a")))) == 0
    empty = create_corpus(tmp_path)
    assert len(resolve(empty)) == len(resolve(empty)) == len(matched_entries(empty)[0]) == 0


def test_the_cache_serves_until_the_papers_change(tmp_path, monkeypatch):
    expected = described(resolve(create_corpus(tmp_path, CORPUS)))
    places = {(0, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 0)}
    with monkeypatch.context() as patch:
        patch.delattr(matching, "Resolver")
        assert described(resolve(open_corpus(tmp_path))) == expected
        assert set(zip(*matched_entries(open_corpus(tmp_path)), strict=True)) == places
    assert set(zip(*matched_entries(CORPUS), strict=True)) == places
    with editing(tmp_path) as editor:
        editor.save(CORPUS.replace(papers=[*CORPUS.papers, paper("old", title=OUTSIDE.title, year=1990)]), "add")
    assert ("a", "old", "title", 1, None) in described(resolve(open_corpus(tmp_path)))
