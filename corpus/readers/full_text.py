"""One paper or bibliography, as PDF or as text."""

from ..fulltext import document
from ..records import Reading
from .contents import Contents


def read_text(contents: Contents) -> Reading:
    return document.read_text(contents.whole(), contents.name)


def read_pdf(contents: Contents) -> Reading:
    from ..fulltext import pdf

    return pdf.read_pdf(contents.data(), contents.name)
