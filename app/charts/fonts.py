"""The fonts of PDFs and images, and the letters that none of them has."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec

import typst

from ...corpus.text import listed

_IN_NO_FONT = "\U0010fffd"


def font_folders() -> list[str]:
    """The font of the extra ``cjk``, if it is installed. The package holds nothing else, so it is not imported."""
    package = find_spec("noto_cjk_sans_otc")
    return list(package.submodule_search_locations or ()) if package else []


@cache
def register_for_charts() -> None:
    import vl_convert

    for folder in font_folders():
        vl_convert.register_font_directory(folder)


@cache
def fonts(*, system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system, font_paths=font_folders())


def without_glyphs(text: Iterable[str], *, system: bool) -> list[str]:
    """Typst draws a box in silence. So each letter is drawn alone, and compared with one that no font has."""
    tried = sorted(each for each in set(text) if ord(each) > 0x17F and unicodedata.category(each)[0] not in "CZ")
    if not tried:
        return []
    pages = "#pagebreak()".join(f'#"{each}";' for each in (_IN_NO_FONT, *tried))
    source = f"#set page(width: 3em, height: 3em, margin: 0pt)\n{pages}".encode()
    drawn = typst.Compiler(source, font_paths=fonts(system=system)).compile(format="svg")
    assert isinstance(drawn, list)
    return [letter for letter, page in zip(tried, drawn[1:], strict=True) if page == drawn[0]]


def font_warnings(text: Iterable[str]) -> tuple[str, ...]:
    """Which letters of the text will be drawn as boxes, and what to install."""
    letters = without_glyphs(text, system=True)
    names = listed([f"U+{ord(each):04X} {unicodedata.name(each, 'with no name')}" for each in letters])
    is_cjk = not font_folders() and any(unicodedata.east_asian_width(each) == "W" for each in letters)
    what = "litgap's font for Chinese, Japanese and Korean (`pip install 'litgap[cjk]'`)" if is_cjk else "one"
    warning = f"No font on this machine has {names}, so a box is drawn there. Install {what}, or use HTML or SVG."
    return (warning,) if letters else ()
