from benchmarks.calibration import Recipe, draw
from litgap.analysis.affinity import text_features
from litgap.analysis.gaps.changes import what_changed
from litgap.analysis.study import Study
from litgap.corpus.field import Claim
from litgap.corpus.model import Author
from tests.builders import cites, corpus_of, paper

PARTS = (paper("a", "x"), paper("b", "y"), cites("a"), cites("b"))


def changes(before, after, **field):
    return what_changed(*(Study.of(corpus_of(*parts, **field)) for parts in (before, after)))


def test_a_citation_closes_a_gap_and_contradicts_a_claim():
    claims = (Claim("quiet", citing=("x",), cited=("y",)),)
    found = changes(PARTS, (paper("c", "x", short_name="Newcomer"), cites("c", "b"), *PARTS), claims=claims)
    assert found.sentences[:2] == (
        "1 new citation: Newcomer cites Invented study b.",
        "Gap closed: x with y. 1 citation now joins them.",
    )
    assert found.sentences[2].startswith("The verdict on quiet went from “holds” to “contradicted”.")
    assert (found.citations, len(found.closed), found.opened, found.grown) == (1, 1, (), ())


def test_a_shared_paper_closes_a_gap():
    assert changes(PARTS, (*PARTS, paper("c", "x", "y"))).sentences == (
        "Gap closed: x with y. They now share 1 paper.",
    )


def test_evidence_grows_and_shrinks():
    more = (*PARTS, paper("c", "x"), cites("c"))
    assert changes(PARTS, more).sentences == ("1 gap gained evidence: x with y (4 of 4 chances checked, was 2 of 2).",)
    assert changes(more, PARTS).sentences[0].startswith("1 gap lost evidence")


def test_gaps_open_with_a_new_category_or_a_lost_citation():
    found = changes(PARTS, (*PARTS, paper("c", "w")))
    assert [(each.before, each.after.a, each.after.b) for each in found.opened] == [(None, "w", "x"), (None, "w", "y")]
    assert changes((*PARTS, cites("a", "b")), PARTS).sentences == (
        "1 citation fewer.",
        "1 gap opened: x with y (2 of 2 chances checked; thin).",
    )


def test_a_finding_appears_closes_and_outlasts_a_stray_citation():
    whole, few, none = (Study.of(draw(Recipe(planted=kept, references=8), 0)) for kept in (1, 1 / 8, 0))

    def of_the_pair(before, after):
        return [each for each in what_changed(before, after).findings if (each.a, each.b) == ("c00", "c01")]

    [appeared], [closed] = of_the_pair(whole, few), of_the_pair(few, whole)
    assert (appeared.kind, appeared.after.grade, closed.kind, closed.after) == ("appeared", "firm", "closed", None)
    assert closed.sentence.startswith("No longer a finding: c00 with c01, which was firm;")
    assert of_the_pair(none, few) == []
    assert ("c00", "c01") not in [(each.after.a, each.after.b) for each in what_changed(none, few).closed]


def test_a_large_corpus_is_not_fitted_while_a_person_waits(monkeypatch):
    monkeypatch.setattr("litgap.analysis.gaps.changes._TEXT_AT_ONCE", 1)
    monkeypatch.delattr("litgap.analysis.gaps.pair_table.null_model")
    found = changes(PARTS, (paper("c", "x"), cites("c", "b"), *PARTS))
    assert (found.citations, found.compared) == (1, False)
    assert "not compared now" in found.sentences[-1]


def test_nothing_changed():
    assert changes(PARTS, (paper("c"), *PARTS)).sentences == ("No citation, gap or verdict changed.",)


def test_a_bulk_change_is_counted_and_reads_no_text(monkeypatch):
    many = (*PARTS, *(part for n in range(60) for part in (paper(f"p{n}", "x"), cites(f"p{n}", "b"))))
    assert changes(PARTS, many).sentences == ("60 new citations.", "1 gap closed.")
    monkeypatch.delattr(text_features, "tfidf")
    by_text = changes(PARTS, many, root_causes=())
    assert (by_text.citations, by_text.compared) == (60, False)


def test_namesakes_are_told_apart():
    huang = {"authors": (Author("Huang"),), "year": 2026}
    papers = (paper("a", title="Fence: a guard for shells", **huang), paper("b", title="Latch", **huang))
    assert changes(papers, (*papers, cites("a", "b"))).sentences == (
        "1 new citation: Huang 2026 (Fence) cites Huang 2026 (Latch).",
    )
