import pytest

from litgap.corpus.fulltext.document import read_text

ITEMS = {
    "plain": r"""\bibitem{quill}
Ren{\'e}e M{\"u}ller and Bo~Reed.
\newblock Tides \& {H}arbours: up 50\% in a~year.
\newblock {\em Coastal Notes}, 12(3):45--67, 2020.
\newblock \url{https://doi.org/10.5555/a_b}.""",
    "natbib": r"""\bibitem[M{\"u}ller and Reed(2020{\natexlab{a}})]{quill}
Ren{\'e}e M{\"u}ller and Bo~Reed.
% a comment, 1999
\newblock Tides \& {H}arbours: up 50\% in a year.
\newblock \emph{Coastal Notes}, 12\penalty0 (3):\penalty0 45--67, 2020{\natexlab{a}}.
\newblock \doi{10.5555/a_b}.""",
    "IEEE": r"""\bibitem{quill}
\BIBentryALTinterwordspacing
Ren{\'e}e M{\"u}ller and Bo~Reed, ``Tides \& {H}arbours: up 50\% in a year,'' \emph{Coastal Notes}, vol.~12, 2020.
  [Online]. Available: \url{https://doi.org/10.5555/a_b}
\BIBentrySTDinterwordspacing""",
    "ACM": r"""\bibitem[M{\"u}ller and Reed(2020)]%
        {quill}
\bibfield{author}{\bibinfo{person}{Ren{\'e}e M{\"u}ller} {and} \bibinfo{person}{Bo Reed}.}
  \bibinfo{year}{2020}\natexlab{}.
\newblock \showarticletitle{Tides \& Harbours: up 50\% in a year}.
\newblock \bibinfo{journal}{\emph{Coastal Notes}} \bibinfo{volume}{12} (\bibinfo{year}{2020}).
\newblock
\urldef\tempurl%
\url{https://doi.org/10.5555/a_b}
\showDOI{\tempurl}""",
    "linked title": r"""\bibitem[{M{\"u}ller and Reed(2020)}]{quill}
Ren{\'e}e M{\"u}ller and Bo~Reed. 2020.
\newblock \href {https://doi.org/10.5555/a_b} {Tides \& {H}arbours: up 50\% in a year}.
\newblock In \emph{Proceedings of Coasts}.""",
    "REVTeX": r"""\bibitem [{\citenamefont {M{\"u}ller}\ and\ \citenamefont {Reed}(2020)}]{quill}%
  \BibitemOpen
  \bibfield  {author} {\bibinfo {author} {\bibfnamefont {Ren{\'e}e}\ \bibnamefont {M{\"u}ller}}\ and\ \bibinfo {author}
  {\bibfnamefont {Bo}~\bibnamefont {Reed}},\ }\bibfield  {title} {\enquote {\bibinfo {title} {Tides \& Harbours: up 50\%
  in a year},}\ }\href {\doibase 10.5555/a_b} {\bibfield  {journal} {\bibinfo  {journal} {Coast. Rev.}\ }\textbf
  {\bibinfo
  {volume} {12}},\ \bibinfo {pages} {45} (\bibinfo {year} {2020})}\BibitemShut {NoStop}%""",
}
BIBLATEX_ENTRY = r"""
    \entry{quill}{article}{}
      \name{author}{2}{}{%
        {{hash=1}{%
           family={M{\"u}ller},
           familyi={M\bibinitperiod},
           given={Ren{\'e}e},
           giveni={R\bibinitperiod}}}%
        {{hash=2}{%
           family={Reed},
           given={Bo}}}%
      }
      \name{editor}{1}{}{{{hash=3}{family={Other},given={Ed}}}}
      \field{journaltitle}{Coastal Notes}
      \field{title}{Tides \& {H}arbours}
      \field{subtitle}{up 50\% in a year}
      \field{year}{2020}
      \field{pages}{45\bibrangedash 67}
      \verb{doi}
      \verb 10.5555/a_
      \verb b
      \endverb
      \verb{eprint}
      \verb 2001.00001
      \endverb
    \endentry
"""
BIBLATEX = rf"\refsection{{0}}\datalist{BIBLATEX_ENTRY}\enddatalist\datalist{BIBLATEX_ENTRY}\enddatalist\endrefsection"


def bibtex(item):
    return f"\\begin{{thebibliography}}{{9}}\n\\providecommand{{\\url}}[1]{{#1}}\n{item}\n\n\\end{{thebibliography}}\n"


def only_list(text):
    (record,) = read_text(text, "main.bbl").records
    assert (record.paper.title, record.paper.doi) == ("", None)
    return record.lists[0]


@pytest.mark.parametrize("text", [*map(bibtex, ITEMS.values()), BIBLATEX], ids=[*ITEMS, "biblatex"])
def test_every_kind_gives_the_same_facts(text):
    references = only_list(text)
    (entry,) = references.entries
    assert references.status == "complete"
    assert entry.authors == ("Renée Müller", "Bo Reed")
    assert (entry.title, entry.year, entry.doi) == ("Tides & Harbours: up 50% in a year", 2020, "10.5555/a_b")


@pytest.mark.parametrize(
    "text",
    [bibtex(r"\bibitem{a} A. Quill. 2020. Tides. \showeprint[arxiv]{2001.00001}~[cs.CR]"), BIBLATEX],
    ids=["ACM", "biblatex"],
)
def test_eprints(text):
    assert only_list(text).entries[0].arxiv == "2001.00001"


def test_an_item_that_is_commented_out_is_not_cited():
    assert len(only_list(bibtex(ITEMS["plain"] + "\n%\\bibitem{b} A. Quill. Dropped. 2020.")).entries) == 1


@pytest.mark.parametrize("text", [bibtex(ITEMS["plain"])[:-25], BIBLATEX.partition(r"\enddatalist")[0]])
def test_a_file_that_stops_early_is_partial(text):
    assert only_list(text).status == "partial"
