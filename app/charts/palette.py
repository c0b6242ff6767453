"""Colours. None is the only sign of a status, so a chart can be read in grey."""

from dataclasses import dataclass

from ...analysis.views.drawing import NO_GROUP


@dataclass(frozen=True)
class Palette:
    paper: str
    page: str  # the web app's
    ink: str
    muted: str
    rule: str
    link: str
    gap: str
    accent: str
    neutral: str
    groups: tuple[str, ...]
    ramp: tuple[str, str, str]  # from no affinity to the highest

    def group(self, number: int) -> str:
        return self.neutral if number == NO_GROUP else self.groups[number]

    def shade(self, share: float) -> str:
        """The ramp's colour at a share from 0 to 1."""
        low, middle, high = self.ramp
        return mixed(low, middle, 2 * share) if share < 0.5 else mixed(middle, high, 2 * share - 1)


LIGHT = Palette(
    paper="#ffffff",
    page="#fcfcfa",
    ink="#1c2330",
    muted="#5d6675",
    rule="#e2e5ea",
    link="#8793a5",
    gap="#d1381f",
    accent="#1f5fa8",
    neutral="#c3c8d0",
    groups=("#1f5fa8", "#f2b632", "#1a9e82", "#c07fce", "#7cc7ee", "#6b4226", "#5b2a86"),
    ramp=("#f3f5f8", "#c4dcf2", "#6fa8dc"),
)
DARK = Palette(
    paper="#14171c",
    page="#14171c",
    ink="#e4e7ec",
    muted="#9aa3b2",
    rule="#2b313b",
    link="#77859a",
    gap="#ff8566",
    accent="#7db2f0",
    neutral="#5c6572",
    groups=("#3f82d6", "#f5c54f", "#2fb898", "#d9aae3", "#a5dcf7", "#a9764f", "#8c55c4"),
    ramp=("#1d222a", "#1f3f63", "#2c6bb0"),
)


def mixed(start: str, end: str, share: float) -> str:
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(first + (second - first) * share) for first, second in channels).hex()
