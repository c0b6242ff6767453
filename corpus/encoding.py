"""Bytes to text, however the file was saved."""

from .errors import Notice, UnreadableFileError

# Each further Western code page would be mistaken for Windows-1252 more often than it is met. So would Windows-1251,
# for which KZ-1048 stands: the two agree on Russian.
_CODE_PAGES = {
    "cp1252": "Windows-1252", "cp932": "Shift JIS", "euc_jp": "EUC-JP", "gb18030": "GB 18030", "big5": "Big5",
    "cp949": "Korean (CP949)", "kz1048": "Cyrillic",
}  # fmt: skip
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *_CODE_PAGES]


def decode(data: bytes, name: str) -> tuple[str, tuple[Notice, ...]]:
    """The text, and a notice if its encoding was a guess."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, language_threshold=0).best()
    if best is None:
        message = "This file is not text in any encoding that litgap knows"
        raise UnreadableFileError(name, message, "Save or export it again, as UTF-8.")
    if best.encoding not in _CODE_PAGES:
        return plain_lines(str(best)), ()
    message = f"The file was read as {_CODE_PAGES[best.encoding]}, not as UTF-8"
    remedy = "If letters look wrong, save the file as UTF-8."
    notice = Notice("encoding", name, message, remedy, "note" if best.encoding == "cp1252" else "warning")
    return plain_lines(str(best)), (notice,)


def plain_lines(text: str) -> str:
    """With ``\\n`` line ends, and without the byte-order marks that joined files hold."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")
