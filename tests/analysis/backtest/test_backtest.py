import numpy as np
import pytest
from msgspec.structs import replace

from litgap.analysis.backtest.forecast import MEASURES, TooFewError, forecast, latest_cut_off, run_backtest
from litgap.analysis.backtest.past import Past, Vocabulary
from litgap.analysis.categories.keywords import from_keywords
from litgap.corpus.model import Correction, Entry
from tests.builders import cites, corpus_of, paper
from tests.topics import growing_field

FIELD, UNTIL = growing_field(topics=70, each_year=50), 2010


def forecast_of(corpus):
    return forecast(Past.of(corpus, UNTIL), UNTIL, 5, lambda past, year: Vocabulary.of_keywords(past, year, 150, 2))


@pytest.fixture(scope="module")
def plain():
    return forecast_of(FIELD)


def same(first, second):
    facts = [(each.pairs, each.vocabulary, each.trained_on) for each in (first, second)]
    return facts[0] == facts[1] and all(np.array_equal(first.scores[key], second.scores[key]) for key in first.scores)


def with_papers(change):
    return FIELD.replace(papers=map(change, FIELD.papers))


def with_more(*parts):
    return corpus_of(*FIELD.papers, *FIELD.lists, *parts)


EVERYONE = [each.id for each in FIELD.papers[:100]]
FUTURES = {
    "no later papers": lambda: corpus_of(
        *(each for each in FIELD.papers if each.year <= UNTIL), *(each for each in FIELD.lists if each.paper < "p2011")
    ),
    "later keywords and text": lambda: with_papers(
        lambda p: replace(p, keywords=("Topic 1", "new"), abstract="w1 w2 novel") if p.year > UNTIL else p
    ),
    "a later paper that cites everything": lambda: with_more(paper("hub", year=2011), cites("hub", *EVERYONE)),
    "a later paper that was cited before": lambda: with_more(paper("outside3", year=2011, keywords=("Topic 3",))),
    "a later namesake": lambda: with_more(replace(FIELD.papers[0], id="twin", year=2011)),
    "the list of a later version": lambda: with_more(cites("p2009-0", *EVERYONE, date="2011-01", version="v2")),
    "the later text of a preprint": lambda: with_more(
        paper("late", date="2009", year=2012, abstract="w1 w9", keywords=("Topic 1",)), cites("late", *EVERYONE)
    ),
    "a correction to a later paper": lambda: with_papers(
        lambda p: replace(p, corrections=(Correction("p2012-0"),)) if p.id == "p2009-0" else p
    ),
    "categories and synonyms made since": lambda: (
        from_keywords(FIELD.replace(field=replace(FIELD.field, synonyms={"Topic 1": ("Topic 9",)}))).corpus
    ),
    "an undated paper": lambda: with_more(paper("x", year=None, keywords=("Topic 1",)), cites("x", *EVERYONE)),
}


@pytest.mark.parametrize("future", FUTURES.values(), ids=FUTURES)
def test_nothing_after_the_cut_off_reaches_the_forecast(plain, future):
    assert same(forecast_of(future()), plain)


def test_but_the_past_does(plain):
    assert plain.trained_on == (2005, 2006, 2007)
    assert not same(forecast_of(with_papers(lambda p: replace(p, abstract="w1") if p.id == "p2010-0" else p)), plain)
    assert not same(forecast_of(with_more(cites("p2009-0", *EVERYONE, date="2010-12", version="v2"))), plain)


def test_a_planted_structure_is_predicted_and_activity_is_not_enough():
    result = run_backtest(FIELD, UNTIL)
    assert list(result.auc) == list(MEASURES)
    assert result.auc["model"] > 0.85 > 0.65 > result.auc["activity"]
    assert all(f"{result.auc[name]:.2f}" in " ".join(result.sentences) for name in ("model", "activity", "affinity"))
    assert run_backtest(FIELD.replace(papers=FIELD.papers[::-1]), UNTIL) == result


def test_pairs_and_links_worked_out_by_hand():
    old = [paper(name, year=2000, keywords=(name.upper(),)) for name in "abcdef"]
    corpus = corpus_of(
        *old,
        cites("a", "b"),  # linked already
        paper("c2", year=1999, keywords=("c",)),
        cites("c2", "d"),  # to a later year
        paper("e2", year=2005, keywords=("e",)),
        cites("e2", "f", Entry(doi="10.5555/a")),  # two links that came
        paper("e3", year=2006, keywords=("e",)),
        cites("e3", "c"),  # beyond the horizon
    )
    result = run_backtest(corpus, 2000, min_papers=1)
    assert (result.categories, result.pairs, result.linked, result.base_rate) == (6, 14, 2, 2 / 14)
    assert run_backtest(corpus, 2000, min_papers=1, horizon=6).linked == 3
    assert "too rough" in result.caveats[0]
    with pytest.raises(TooFewError, match="None of the 14 unlinked pairs"):
        run_backtest(corpus, 2000, min_papers=1, horizon=2)


def test_the_fields_own_categories_come_with_their_caveat(bundled):
    caveats = " ".join(run_backtest(bundled, 2025, own_categories=True).caveats)
    assert all(part in caveats for part in ("too rough", "drawn up after the cut-off", "1 year after 2025, not 5"))


@pytest.mark.parametrize(("until", "message"), [(2025, "Too few data"), (2026, "from 2023 to 2025"), (-5, "run from")])
def test_too_few_data_is_an_error(bundled, until, message):
    with pytest.raises(TooFewError, match=message):
        run_backtest(bundled, until)


def test_latest_cut_off(bundled):
    assert [latest_cut_off(each) for each in (FIELD, bundled, corpus_of())] == [2010, None, None]
