"""Every statistic on small random corpora with undated papers, empty categories and lists of every status."""

import random

import pytest

from litgap.analysis.affinity.agreement import check_agreement
from litgap.analysis.affinity.scores import likeness
from litgap.analysis.gaps.coverage import diagnose
from litgap.analysis.gaps.findings import find_findings
from litgap.analysis.gaps.pairs import all_pairs, find_gaps
from litgap.analysis.stats.fragmentation import similar_categories_test
from litgap.analysis.stats.robustness import check_robustness
from litgap.analysis.study import Study
from litgap.analysis.wording.method import method_text
from litgap.analysis.wording.pairs import chance_sentence, gap_sentence, gaps_summary
from litgap.corpus.field import Category, RootCause
from tests.builders import cites, corpus_of, paper


def odd_corpus(seed):
    draw = random.Random(seed)
    ids, parts = [f"p{number}" for number in range(draw.randint(1, 9))], []
    for name in ids:
        title = " ".join(draw.sample(["ice", "sand", "rock", "the"], draw.randint(0, 2)))
        year = draw.choice([None, 2001, 2002, 2003])
        parts.append(paper(name, *draw.sample("ABCD", draw.randint(0, 3)), title=title, year=year))
        for source in draw.sample("xy", draw.randint(0, 2)):
            cited = draw.sample(ids, min(len(ids), draw.randint(0, 2)))
            status, date = draw.choice(["complete", "partial"]), draw.choice([None, "2004"])
            parts.append(cites(name, *cited, status=status, date=date, source=source))
    terms = zip("ABCDE", [("ice",), ("sand",), (), (), ()], strict=True)
    categories = tuple(Category(name, root_causes={"RC": draw.randint(0, 1)}, terms=own) for name, own in terms)
    return corpus_of(*parts, categories=categories, root_causes=(RootCause("RC"),))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(45))
def test_figures_stay_in_range_and_sentences_stay_fair(seed):
    study = Study.of(odd_corpus(seed), affinity=("root-causes", "text", "references")[seed % 3])
    said = [gaps_summary(study), similar_categories_test(study).sentence, check_agreement(study).sentence]
    said += [check_robustness(study).sentence, *(section.text for section in method_text(study)), str(diagnose(study))]
    found = find_findings(study)
    said += [found.summary, *(f"{each.sentence} {each.would_settle}" for each in found.pairs)]
    for pair in all_pairs(study):
        assert -1 <= pair.affinity <= 1
        assert 0 <= pair.expected <= len(study.citations) + 1e-4
        assert pair.possible or not pair.expected
        assert (pair.p_value is None) == (pair.expected == 0)
        assert pair.p_value is None or 0 <= pair.p_value <= (pair.q_value or 1)
        why = likeness(study, pair.a, pair.b)
        assert (why.affinity, "not scored" in why.sentence) == (pair.affinity, bool(pair.unscored))
        said += [gap_sentence(study, pair), chance_sentence(study, pair), why.sentence]
    assert len(check_robustness(study).gaps) == len(find_gaps(study))
    assert not {"nan", "inf", "ignores", "ignore"} & set(" ".join(said).replace(".", " ").split())
