"""The app without a browser."""

import html
import re

from streamlit import config
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from litgap.app.web import fields

config.set_option("runner.postScriptGC", False)  # as `litgap app` does


def visit(folder, page="map", /, **parameters):
    """Start the app on a folder, or on the bundled corpus, and open a page. ``as_of`` is written ``as-of``."""
    fields.start_on(folder)
    app = AppTest.from_string("from litgap.app.web.main import main\nmain()", default_timeout=120)
    app._bidi_component_manager = BidiComponentManager()  # or it would search every installed package for components
    app._page_hash = calc_hash(page)  # AppTest.switch_page knows only pages that are files
    app.query_params.update({name.replace("_", "-"): value for name, value in parameters.items()})
    app.run()
    assert not app.exception, [app.exception[0].message, *app.exception[0].stack_trace]
    return app


def markup_of(app):
    return "\n".join(
        each.proto.body for each in app.get("html") if not each.proto.body.startswith(("<style", "<script"))
    )


def text_of(app):
    """The words of the page's HTML, Markdown and messages, with single spaces."""
    written = [
        each.value
        for kind in ("markdown", "caption", "error", "warning", "info", "success", "toast")
        for each in app.get(kind)
    ]
    plain = re.sub(r"\\(.)(?::small\[\])?", r"\1", " ".join(written))
    return " ".join(f"{html.unescape(re.sub('<[^>]*>', '', markup_of(app)))} {plain}".split())


def press(app, label):
    """Press the button whose label starts with these words."""
    next(each for each in app.button if each.label.startswith(label)).click().run()
    assert not app.exception, app.exception[0].message
    return app


def parameters_of(app):
    return {name: [value] if isinstance(value, str) else list(value) for name, value in app.query_params.items()}
