"""The built-in templates and a person's own, run in jinja2's sandbox."""

import re
import traceback
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateError, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape

from ...analysis.wording.findings import CHECK_OUTCOMES
from ...analysis.wording.labels import VERDICTS, affinity_figure, amount
from ...corpus.encoding import decode
from ...corpus.errors import CannotWriteError, LitgapError, place_of
from ...corpus.text import counted, did_you_mean
from ..saving import save_file

BUILT_IN = Path(__file__).parent / "templates"
NAMES = sorted(path.name for path in BUILT_IN.iterdir())
# LaTeX and Typst are full of jinja2's usual marks, such as {# and {%.
_ANGLES: dict[str, Any] = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}
# What a mistake in a template's own expressions can raise.
_MISTAKES = (TemplateError, ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
CORRECT_IT = "Correct the template, or remove it to use the built-in one."


class BadTemplateError(LitgapError):
    """A report template cannot be found, read or run."""


class Templates(BaseLoader):
    """A person's file if there is one, else the built-in one, which ``built-in/NAME`` always gives."""

    def __init__(self, folder: Path | None = None) -> None:
        if folder:
            _check_folder(folder)
        self.folder = folder
        self._loaded: set[str] = set()

    def path_of(self, name: str) -> Path:
        plain = name.removeprefix("built-in/")
        folders = [self.folder, BUILT_IN] if self.folder and plain == name else [BUILT_IN]
        for folder in folders:
            path = folder / plain
            if path.is_file() and path.resolve().is_relative_to(folder.resolve()):
                return path
            if path.is_file():
                raise TemplateNotFound(name, f"'{name}' lies outside the folder of templates")
        raise TemplateNotFound(name, f"There is no template '{name}'")

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        path = self.path_of(template)
        self._loaded.add(str(path))
        return decode(path.read_bytes(), str(path))[0], str(path), None

    def source_of(self, name: str) -> str:
        """With the line ends that a browser will see."""
        return "\n".join(self.get_source(Environment(), name)[0].splitlines())

    def is_replaced(self, name: str) -> bool:
        return self.path_of(name).read_bytes() != (BUILT_IN / name).read_bytes()

    def render(self, name: str, /, **values: Any) -> str:
        """HTML templates escape what they print. The others must be given text that is already escaped."""
        environment = ImmutableSandboxedEnvironment(
            loader=self,
            autoescape=name.endswith(".html"),
            undefined=StrictUndefined,
            finalize=lambda value: "" if value is None else value,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            **(_ANGLES if name.endswith((".tex", ".typ")) else {}),
        )
        environment.filters |= {
            "counted": counted,
            "amount": amount,
            "verdict": VERDICTS.get,
            "affinity": affinity_figure,
            "code": _with_code,
            "outcome": CHECK_OUTCOMES.get,
        }
        environment.globals |= {"view": view, **values}  # so that imported macros see them too
        try:
            return environment.get_template(name).render()
        except _MISTAKES as error:
            raise BadTemplateError(self._place(error, name), _in_words(error), CORRECT_IT) from error

    def _place(self, error: Exception, name: str) -> str:
        if isinstance(error, TemplateSyntaxError):
            return place_of(error.filename or name, error.lineno)
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename in self._loaded]
        return place_of(frames[-1].filename, frames[-1].lineno) if frames else name


def view(kind: str, a: object, b: str = "") -> str:
    """The address, after the #, of a view of the HTML page: what a ``Pick`` with these parts opens."""
    return urlencode({kind: a} | ({"with": b} if b else {}))


def copy_templates(folder: Path) -> list[str]:
    """Copy the built-in templates that the folder does not have yet, and give their names."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotWriteError(str(folder), f"The folder cannot be made ({error.strerror})", "Give another.") from None
    absent = [name for name in NAMES if not (folder / name).exists()]
    for name in absent:
        save_file(folder / name, (BUILT_IN / name).read_bytes())
    return absent


def _check_folder(folder: Path) -> None:
    remedy = "`litgap report --copy-templates DIR` gives copies to start from."
    if not folder.is_dir():
        raise BadTemplateError(str(folder), "There is no such folder of templates", remedy)
    found = sorted(path.name for path in folder.iterdir())
    if not set(found) & set(NAMES):
        hint = next(filter(None, (did_you_mean(name, NAMES) for name in found)), "")
        problem = f"No file here replaces a built-in template ({', '.join(NAMES)})"
        raise BadTemplateError(str(folder), problem, hint + remedy)


def _in_words(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "The template includes itself. To extend a built-in one, name it as 'built-in/NAME'"
    text = (error.message if isinstance(error, TemplateError) else str(error)) or type(error).__name__
    return text.replace("'dict object' has no attribute", "the report's data has no key")


def _with_code(text: str) -> Markup:
    """A remedy names its commands between backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))
