"""Values out of JSON whose shape cannot be trusted."""

from typing import Any


def text_in(value: object) -> str:
    """A string, a number as a string, or the first of a list of them."""
    if isinstance(value, list):
        value = value[0] if value else None
    if isinstance(value, str):  # JSON can spell half a character, which nothing could store
        return value if value.isascii() else value.encode(errors="ignore").decode()
    if isinstance(value, float) and value.is_integer():  # pandas writes a year as 2020.0
        return str(int(value))
    return str(value) if type(value) in (int, float) else ""


def list_in(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def dict_in(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
