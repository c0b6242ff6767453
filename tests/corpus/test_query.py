import pytest

from litgap.corpus.errors import BadValueError
from litgap.corpus.model import Paper
from litgap.corpus.query import matching, parse_query

PAPER = Paper(
    "a",
    title="Hidden Markov models of multi-event behaviour",
    abstract="Müller's voles were studied in C++. 我们研究野生动物保护。Optimizing is hard",
    keywords=("state", "space"),
    index_terms=("ecology",),
)


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("a b OR c", "(a AND b) OR c"),
        ("a (b or c) not d", "a AND (b OR c) AND NOT d"),
        ("a AND NOT (b | c)", "a AND NOT (b OR c)"),
        ('a -b -"c d" e-f - g', 'a AND NOT b AND NOT "c d" AND e-f AND g'),
        ("“hidden  markov”\nOR (sandbox*)", '"hidden markov" OR sandbox*'),
        ('"or" "state space model*"', '"or" AND "state space model*"'),
        ("((a)) a", "a"),
        ("Wombats: do they dig?", "Wombats AND do AND they AND dig"),
    ],
)
def test_a_query_shows_how_it_was_read_and_reads_back(text, read_as):
    assert str(parse_query(text)) == read_as
    assert parse_query(read_as) == parse_query(text)


@pytest.mark.parametrize(
    "text",
    ['"hidden markov model"', "MULTI-EVENT", '"multi event"', "behavior", "muller vole", "optimiz*", "stud*", "C++",
     "野生动物", "state space", "newt OR vole", "NOT newt", '"hidden mark*"'],
)  # fmt: skip
def test_matches(text):
    assert parse_query(text).matches(PAPER)


@pytest.mark.parametrize(
    "text", ['"markov hidden"', "mark", "arkov*", '"state space"', "ecology", "vole newt", "vole -markov", "C", "C#"]
)
def test_does_not_match(text):
    assert not parse_query(text).matches(PAPER)


def test_a_summary_stands_in_for_an_abstract():
    papers = [Paper("a", summary="voles"), Paper("b", abstract="newts", summary="voles"), Paper("c", title="Vole")]
    assert matching(parse_query("vole"), papers) == [0, 2]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" ", "is empty"),
        ("a OR", "missing at the end"),
        ("a AND OR b", "character 7: A word is missing before OR"),
        ("a (b OR c", "character 3: This bracket is never closed"),
        ("a) b", "closes nothing"),
        ('a "b c', "character 3: This quotation mark"),
        ('a "', "quotation mark"),
        ('""', "no word"),
        ("wom*n", "very end"),
        ("ab*", "three letters"),
        ("wom?n", "means nothing"),
        ("ti:vole", "names a field"),
        ('title:"water vole"', "names a field"),
        ("TS=(vole)", "names a field"),
        ("TITLE-ABS-KEY(vole)", "names a field"),
        ("vole[tiab]", "names a field"),
        ("vole NEAR/3 newt", "no operator"),
        ("vole, newt", "could mean AND or OR"),
        ("'water vole'", "double quotation marks"),
        pytest.param("(" * 500 + "a" + ")" * 500, "nested more than 20", id="deep"),
        pytest.param("NOT " * 900 + "a", "nested more than 20", id="negated"),
        pytest.param("a " * 3000, "limit is 4,000", id="long"),
    ],
)
def test_a_mistake_is_named(text, said):
    with pytest.raises(BadValueError, match=said):
        parse_query(text)
