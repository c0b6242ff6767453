"""LaTeX as plain Unicode text.

pylatexenc takes milliseconds a field and reads a bare ``%`` as a comment, so it is asked only what a rare macro
stands for.
"""

import re
from functools import lru_cache
from typing import Any

from .facts import clean

_COMBINING = "\u0300\u0301\u0302\u0308\u0303\u0304\u0307\u0306\u030c\u030b\u0327\u0323\u0331\u030a\u0328"
_ACCENTS = dict(zip("`'^\"~=.uvHcdbrk", _COMBINING, strict=True))
_STYLES = (
    "emph em it bf sc tt rm sf sl textit textbf textsc texttt textrm textsf textsl textup textnormal text mbox hbox "
    "mathrm mathit mathbf mathsf mathtt mathcal mathbb mathfrak boldsymbol bm ensuremath relax protect url "
    "textsuperscript textsubscript itshape bfseries scshape upshape underline nocase xspace left right"
)
_MACROS = dict.fromkeys(_STYLES.split(), "") | {
    "i": "ı", "j": "ȷ", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ss": "ß", "ae": "æ", "AE": "Æ", "aa": "å", "AA": "Å",
    "textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textless": "<", "textgreater": ">",
    "textbar": "|", "textbraceleft": "{", "textbraceright": "}", "textquotesingle": "'", "textquotedbl": '"',
    "textasciigrave": "`", "textunderscore": "_", "textdollar": "$", "hyphen": "-", "slash": "/", "par": " ",
    "TeX": "TeX", "LaTeX": "LaTeX", "BibTeX": "BibTeX",
}  # fmt: skip
_MARKS = {"{": "", "}": "", "~": " ", "--": "–", "---": "—", "``": "“", "''": "”"}
_ESCAPES = {"\\": " ", ",": " ", ";": " ", ":": " ", "\n": " ", "-": "", "/": "", "!": "", "@": "", "(": "", ")": ""}
_TOKEN = re.compile(
    r"\\(?:(?P<accent>[`'^\"~=.]|[uvHcdbrk](?![a-zA-Z])) ?(?P<open>\{ ?)?"
    r"(?:\\(?P<inner>\^|u(?![a-zA-Z])) ?\{?)?(?P<letter>\\[ij](?![a-zA-Z]) ?|[^\W\d_])"
    r"|(?:noopsort|href|hspace|vspace)\{[^{}]{0,300}\}"
    r"|(?P<macro>[a-zA-Z]+)\*?(?P<space>\s*)(?P<argument>(?=\{[^}]))?"
    r"|(?P<escaped>[\s\S]))"
    r"|\$(?P<math>[^\s$](?:[^$]{0,200}[^\s$\\])?)\$(?![0-9])"
    r"|[{}]|(?<=\S)~|---?|``|''"
)


def is_plain(latex: str) -> bool:
    return not (
        "\\" in latex or "{" in latex or "}" in latex or "$" in latex or "~" in latex or "--" in latex or "``" in latex
    )


def plain_text(latex: str, *, ligatures: bool = True) -> str:
    """What LaTeX would print, on one line. A bare ``%``, ``&`` or ``$`` stands for itself.

    Without ``ligatures``, so does ``--``, as it must in a DOI.
    """
    if not ligatures:
        latex = re.sub("-(?=-)", "-{}", latex)
    return clean(latex if is_plain(latex) else _TOKEN.sub(_printed, latex))


def _printed(token: re.Match[str]) -> str:
    if token.lastgroup is None:
        return _MARKS.get(token[0], "")
    if token["accent"]:
        return token["letter"].strip("\\ ") + _ACCENTS.get(token["inner"], "") + _ACCENTS[token["accent"]]
    if token["macro"]:
        return _macro(token["macro"], token["space"], token["argument"] is not None)
    if token["math"]:
        return _TOKEN.sub(_printed, re.sub(r"(?<!\\)[_^]", "", token["math"]))
    return _ESCAPES.get(token["escaped"], token["escaped"])


def _macro(name: str, space: str, has_argument: bool) -> str:
    if name in _MACROS:
        return _MACROS[name] + (space if name.endswith("TeX") else "")
    symbol = _symbol(name[:40])
    return symbol + space if symbol else "" if has_argument else name + space


@lru_cache(maxsize=4_096)
def _symbol(name: str) -> str:
    spec = _known_macros().get_macro_spec(name)
    symbol = spec and spec.simplify_repl
    return symbol if isinstance(symbol, str) and "%" not in symbol[:-1] else ""


@lru_cache(maxsize=1)
def _known_macros() -> Any:
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()
