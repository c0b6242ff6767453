"""The formats in which a corpus can be exported. Each can be added back without loss."""

from ..corpus import Corpus
from ..errors import BadValueError

FORMATS = {
    ".bib": "BibTeX",
    ".ris": "RIS",
    ".csl.json": "CSL-JSON",
    ".csv": "coding sheet (CSV)",
    ".xlsx": "coding sheet (Excel)",
}


def export_corpus(corpus: Corpus, suffix: str, *, keys: str = "id") -> bytes:
    """``keys`` is the style of BibTeX keys and CSL ids, one of ``KEY_STYLES``."""
    from . import bibtex, coding_sheet, csl, ris

    match suffix.lower():
        case ".bib":
            return bibtex.bibtex_of(corpus, keys=keys).encode()
        case ".ris":
            return ris.ris_of(corpus).replace("\n", "\r\n").encode()  # as the format prescribes
        case ".csl.json":
            return csl.csl_of(corpus, keys=keys).encode()
        case ".csv":
            return coding_sheet.coding_sheet_csv(corpus)
        case ".xlsx":
            return coding_sheet.coding_sheet_xlsx(corpus)
    raise BadValueError("", f"A corpus cannot be exported as '{suffix}'", f"Use one of: {', '.join(FORMATS)}.")
