"""All that leans on how Streamlit works inside, but for the style sheet. tests/app/web/test_internals.py guards it."""

import os
from typing import Any

from streamlit import config
from streamlit.runtime.scriptrunner import get_script_run_ctx

SCRIPT = """
// A link within the app becomes a step in the browser's history, which Streamlit answers without a reload.
if (!window.litgapLinks) {
  window.litgapLinks = true;
  document.addEventListener("click", (event) => {
    const link = event.target.closest?.(".lg a[href^='/']");
    if (!link || event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    link.closest("details.menu")?.removeAttribute("open");
    if (link.href !== location.href) history.pushState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
    if (!link.closest(".in-place")) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  });

  // The charts' colours are chosen by the server, which hears of a new colour scheme only with the next run.
  const redraw = () => setTimeout(() => dispatchEvent(new PopStateEvent("popstate")), 300);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

  // Streamlit changes the page and its parameters in two steps, and Back would stop between them.
  const push = history.pushState;
  let acted = false;
  for (const type of ["click", "pointerdown", "keydown"]) addEventListener(type, () => (acted = true), true);
  history.pushState = (...step) => {
    (acted ? push : history.replaceState).apply(history, step);
    acted = false;
  };
}
"""


def configure(options: dict[str, Any]) -> None:
    """Streamlit settings that a person keeps for other apps must not open this one to the network."""
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    config.get_config_files = lambda file_name: []
    config.get_config_options(force_reparse=True, options_from_flags=options)


def came_by_link() -> bool:
    """Whether a link, Back or Forward began this run."""
    return bool((run := get_script_run_ctx()) and run.is_history_navigation)
