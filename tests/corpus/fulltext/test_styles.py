"""Styles of reference from outside computer science, and from the web."""

import pytest

from litgap.corpus.fulltext.document import read_text
from litgap.corpus.fulltext.entries import parse_entry
from litgap.corpus.identity.resemblance import sources_differ

MOSS, LICHEN = "Moss growth on slate roofs", "Lichen cover in market towns"
APACITE = r"""\bibitem [\protect \citeauthoryear {%
Arlen}{Arlen}{{\protect \APACyear {2015}}}]{%
k}
\APACinsertmetastar {%
k}%
\begin{APACrefauthors}%
Arlen, P\BPBI R.%
\BCBT {}\ \BBA {} Dunn, E.%
\end{APACrefauthors}%
\unskip\
\newblock
\APACrefYearMonthDay{2015}{}{}.
\newblock
{\BBOQ}\APACrefatitle {Moss Growth on Slate Roofs} {Moss growth on slate roofs}.{\BBCQ}
\newblock
\APACjournalVolNumPages{Roof Ecology}{3}{2}{101--110}.
\PrintBackRefs{\CurrentBib}"""
HARVARD = r"""\harvarditem{Arlen \harvardand\ Dunn}{2015}{k}
Arlen, P. \harvardand\ Dunn, E. \harvardyearleft 2015\harvardyearright . Moss growth on slate roofs. {\em Roof Ecology}
{\bf 3},~101--110."""
CHEMISTRY = r"""\bibitem[Arlen and Dunn(2015)]{k}
Arlen,~P.; Dunn,~E. \emph{Journal of Roof Ecology} \textbf{2015}, \emph{3}, 101--110\relax
\mciteBstWouldAddEndPuncttrue
\mciteSetBstMidEndSepPunct{\mcitedefaultmidpunct}{\mcitedefaultendpunct}{\mcitedefaultseppunct}\relax
\EndOfBibitem"""


def entries(text):
    return read_text(text, "file").records[0].lists[0].entries


@pytest.mark.parametrize(
    ("item", "title"), [(APACITE, MOSS), (HARVARD, MOSS), (CHEMISTRY, None)], ids=["apacite", "harvard", "achemso"]
)
def test_the_macros_of_a_bbl_style_are_read_as_they_print(item, title):
    (entry,) = entries(f"\\begin{{thebibliography}}{{}}\n{item}\n\\end{{thebibliography}}\n")
    assert [name.partition(",")[0] for name in entry.authors] == ["Arlen", "Dunn"]
    assert (entry.title, entry.year, entry.volume, entry.page) == (title, 2015, "3", "101")


@pytest.mark.parametrize(
    "shape",
    [
        "- [{}](https://doi.org/10.5555/a)\n",
        "Arlen et al. [2015]\nPia Arlen, Tom Ek, and Eve Dunn.\n{}.\nRoof Ecology, 2015.\n\n",
    ],
)
def test_lists_copied_from_the_web_lose_no_entry(shape):
    assert [entry.title for entry in entries(shape.format(MOSS) + shape.format(LICHEN))] == [MOSS, LICHEN]


def test_a_name_and_year_are_a_label_only_if_the_authors_follow():
    assert parse_entry(f"Arlen (2015) Pia Arlen. {MOSS}. 2015.").authors == ("Pia Arlen",)
    assert parse_entry(f"Arlen (2015) {MOSS}. Roof Ecology.").authors == ("Arlen",)


def test_a_journal_may_go_by_a_few_of_its_letters():
    assert not sources_differ("apj", "The Astrophysical Journal")
    assert sources_differ("mnras", "The Astrophysical Journal")
