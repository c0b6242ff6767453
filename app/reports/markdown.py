"""A report as Markdown, with GitHub's tables. Its charts are SVG files beside it."""

import re
from collections.abc import Sequence

from ..saving import Output, signed
from .draft import Draft
from .elements import Column, Translator
from .figures import file_stem, filed_charts, inline_svg

# Besides CommonMark's: | for tables, $ for maths, ^ ~ @ for Pandoc, braces for Jekyll, and a colon that would begin an
# emoji or a link.
_MARKS = re.compile(r"[\\`*_\[\]<>&#|$^~@{}]|(?<!http)(?<!https):(?=\S)|!$")
_EMAIL = re.compile(r"(?<=\S)(?=\\@\S+\.\w)")  # GitHub links one even if it is escaped
_BEGINS_A_BLOCK = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")


def write(draft: Draft) -> Output:
    markdown = _Markdown(draft)
    page = draft.templates.render("page.md", body=markdown.translate(), **draft.frame(markdown.text))
    charts = filed_charts(draft).items()
    beside = {f"{file_stem(draft)}-{name}.svg": signed(inline_svg(chart, name).encode()) for name, chart in charts}
    return Output(page.encode(), beside)


class _Markdown(Translator):
    def text(self, text: str) -> str:
        return _EMAIL.sub("<!-- -->", _MARKS.sub(r"\\\g<0>", text))

    def code(self, text: str) -> str:
        return self.text(text) if re.search("[`|]", text) or not text.strip() else f"`{text}`"

    def styled(self, inside: str, style: str) -> str:
        mark = {"strong": "**", "em": "*"}.get(style, "")
        return inside.replace(inside.strip(), f"{mark}{inside.strip()}{mark}", 1)

    def tag(self, inside: str, kind: str) -> str:
        return f"({inside})" if kind in ("tag", "mark") else inside

    def link(self, inside: str, address: str) -> str:
        return f"[{inside}]({address.replace('&', '&amp;')})"

    def citation(self, number: int) -> str:
        return rf"\[{number}\]"

    def line_break(self) -> str:
        return "<br>"

    def heading(self, level: int, inside: str, anchor: str) -> str:
        return (f'<a id="{anchor}"></a>\n\n' if anchor else "") + f"{'#' * level} {inside}"

    def paragraph(self, inside: str, classes: Sequence[str]) -> str:
        return _BEGINS_A_BLOCK.sub(r"\1\\", inside.strip(), count=1)

    def box(self, inside: str, *, is_warning: bool) -> str:
        return "\n".join(f"> {line}".rstrip() for line in inside.split("\n"))

    def listing(self, items: Sequence[str], kind: str) -> str:
        return "\n".join(
            f"{'-' if kind == 'ul' else f'{number}.'} {self.paragraph(item, ())}"
            for number, item in enumerate(items, 1)
        )

    def table(self, columns: Sequence[Column], header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> str:
        rule = ["--:" if column.is_number else "---" for column in columns]
        return "\n".join(f"| {' | '.join(row)} |" for row in (header or [""] * len(columns), rule, *rows))

    def figure(self, name: str) -> str:
        title, caption = map(self.text, self.draft.caption(name))
        alternative = self.text(self.draft.charts[name].title)
        return f"![{alternative}]({file_stem(self.draft)}-{name}.svg)\n\n**{title}** {caption}"
