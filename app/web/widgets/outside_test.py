"""Testing a pair's finding against the world."""

from ....analysis.evidence.outside_check import outside_check
from ....analysis.wording.review import status_of
from .. import markup, shell
from ..forms import Form

_SHOWN = 5


def draw(a: str, b: str) -> None:
    corpus = shell.corpus()
    check = outside_check(corpus, a, b)
    markup.show("find.outside_test", check=check, status_of=status_of, shown=_SHOWN, is_bundled=corpus.is_bundled)
    if not corpus.is_bundled:
        from ....corpus.sources.planning import plan_pair_test
        from . import searching

        label = "Test it again" if check else "Test it against the world"
        searching.section(Form(f"outside-{a}-{b}"), label, (a, b), lambda corpus: plan_pair_test(corpus, a, b))
