"""The survey's printed scores, and the gap lists of real fields."""

import csv
import json
import random

import msgspec
import pytest
from click.testing import CliRunner

from litgap.analysis.gaps.pairs import all_pairs, find_gaps, pair_of, rechecked_gaps, under_cited
from litgap.analysis.gaps.recheck import recheck
from litgap.analysis.study import Study
from litgap.app.cli import litgap
from litgap.corpus.storage.store import open_corpus


def categorised(folder, source):
    own = ["-C", str(folder)]
    steps = (["init", str(folder), "--empty"], [*own, "add", str(source), "--offline"])
    for step in (*steps, [*own, "categorise", "--from", "keywords"]):
        assert CliRunner().invoke(litgap, step, catch_exceptions=False).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def vis(real_field):
    return Study.of(open_corpus(real_field("IEEE VIS", "keywords")))


def test_every_affinity_agrees_with_the_surveys_figure(shared, bundled):
    study = Study.of(bundled)
    with (shared / "survey" / "figure18.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 136
    for row in rows:
        printed = "1.00" if row["printed"] == ".00" else row["printed"]
        assert f"{pair_of(study, row['a'], row['b']).affinity:.2f}" == printed, row


def test_ieee_vis_has_a_short_list_that_avoids_the_known_traps(vis):
    firm = [pair for pair in find_gaps(vis) if not pair.thin]
    assert 1 <= len(firm) <= 40
    assert all(pair.affinity > 0 and pair.expected >= 3 and not pair.shared_papers for pair in firm)
    assert not any(recheck(vis, pair.a, pair.b).joined for pair in firm)
    assert sum(max(pair.a_papers, pair.b_papers) > 100 for pair in firm) <= 2
    assert all(recheck(vis, pair.a, pair.b).joined for pair in rechecked_gaps(vis)[:20])
    assert len(rechecked_gaps(vis)) > 20
    assert pair_of(vis, "virtual reality", "virtual environment").near_synonyms


def test_unlike_words_explain_most_shortfalls_of_ieee_vis(vis):
    fewer = [sum(pair.verdict == "fewer" for pair in all_pairs(x)) for x in (vis, vis.rescored(affinity="root-causes"))]
    assert 4 * fewer[0] < fewer[1]
    assert len(under_cited(vis)) < 10


def test_real_citations_with_shuffled_labels_raise_few_false_alarms(vis):
    labels = [paper.categories for paper in vis.corpus.papers]
    random.Random(0).shuffle(labels)
    papers = [msgspec.structs.replace(x, categories=own) for x, own in zip(vis.corpus.papers, labels, strict=True)]
    pairs = all_pairs(Study.of(vis.corpus.replace(papers=papers), affinity="root-causes"))
    tested = [pair.p_value for pair in pairs if pair.q_value is not None]
    assert len(tested) > 1000
    assert sum(p_value < 0.05 for p_value in tested) <= 0.05 * len(tested)


def test_a_small_export_is_called_too_sparse_before_anything_else(shared, tmp_path, run):
    folder = categorised(tmp_path / "hair", shared / "exports" / "wos_plain_hair.txt")
    assert run("-C", folder, "gaps").stdout.startswith("The citations are too sparse to show a gap: the 150 papers")
    result = run("-C", folder, "gaps", "--json")
    assert result.stderr.startswith("warning: The citations are too sparse")
    assert all(row["thin"] for row in json.loads(result.stdout))
