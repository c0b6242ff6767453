"""All that leans on how Streamlit works inside, but for the style sheet. tests/app/web/test_internals.py guards it."""

import os
from typing import Any

import streamlit as st
from streamlit import config
from streamlit.runtime.scriptrunner import get_script_run_ctx

NARROW = "narrow"  # the key of a hidden switch, by which the script tells the server of a narrow window

# A space follows each less-than sign, or Streamlit would take the script for markup and drop it.
_SCRIPT = """
if (!window.litgapScript) {
  window.litgapScript = true;
  const app = document.querySelector(".stApp"), now = () => performance.now();
  const all = (selector) => [...app.querySelectorAll(selector)];
  const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
  const redraw = () => dispatchEvent(new PopStateEvent("popstate"));
  const BUTTONS = ".stButton button, .stFormSubmitButton button, .stDownloadButton button";
  let sent = 0, finished = 0, followed = 0, isUnsent = false, pressed, focused, opened, alerts = [];

  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) { sent = now(); send.call(this, message); };

  // A link within the app becomes a step in the browser's history, which Streamlit answers without a reload. Each
  // run ends the one before, so a link lets a save, typed text or a closing popover reach the server first.
  addEventListener("pointerdown", () => {
    isUnsent = document.querySelector("[data-testid=stPopoverBody], input:focus, textarea:focus");
  }, true);
  document.addEventListener("click", async (event) => {
    const menu = app.querySelector("details.menu[open]"), link = event.target.closest?.(".lg a[href^='/']");
    if (link || !menu?.contains(event.target)) menu?.removeAttribute("open");
    if (!link || event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const isInPlace = link.closest(".in-place");
    if (link.matches(".row, .choice")) opened = undefined;
    if (isUnsent) await pause(80);
    while (sent > Math.max(finished, followed) && now() < sent + 2500) await pause(15);
    acted = true;
    if (link.href !== location.href) history.pushState({}, "", link.href);
    redraw();
    followed = now();
    if (!isInPlace) app.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  });

  // Streamlit changes the page and its parameters in two steps, and Back would stop between them.
  const push = history.pushState;
  let acted = false;
  for (const type of ["click", "pointerdown", "keydown"]) addEventListener(type, () => (acted = true), true);
  history.pushState = (...step) => {
    (acted ? push : history.replaceState).apply(history, step);
    acted = false;
  };

  // A double click acts once, whatever has taken the button's place by its second half.
  addEventListener("click", (event) => {
    const since = pressed && event.detail && Math.hypot(event.x - pressed.x, event.y - pressed.y) < 8
      ? now() - pressed.time : Infinity;
    if (since < (event.detail > 1 || finished < pressed?.time ? 1000 : 250)) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    if (event.detail && event.target.closest?.(BUTTONS)) pressed = {x: event.x, y: event.y, time: now()};
    const control = event.target.closest?.(`.lg a, ${BUTTONS}`);
    if (control || event.detail) focused = control && {text: control.textContent, group: control.parentNode.className};
  }, true);

  // What was clicked is often drawn anew, which would send the keyboard back to the top of the page.
  const keepFocus = () => {
    if (!focused || document.activeElement !== document.body) return;
    const controls = all(`.lg a, ${BUTTONS}`).filter((each) => each.checkVisibility());
    const beside = controls.filter((each) => each.parentNode.className === focused.group);
    const heading = app.querySelector(".lg h1");
    heading?.setAttribute("tabindex", -1);
    const same = (each) => each.textContent === focused.text;
    const next = beside.find(same) ?? controls.find(same) ?? (focused.group.includes("pager") && beside[0]);
    (next || heading)?.focus({preventScroll: true});
    focused = undefined;
  };

  const reveal = (element, block) => {
    const box = element.getBoundingClientRect();
    const bottom = block === "start" ? box.top + innerHeight * 0.3 : box.bottom;
    if (box.top < 0 || bottom > innerHeight) element.scrollIntoView({block});
  };
  const showWhatIsNew = () => {
    const marks = all("[data-opens]").filter((each) => each.dataset.opens);
    const names = marks.map((each) => location.pathname + each.dataset.opens);
    const mark = marks.findLast((each, place) => !opened?.includes(names[place]));
    if (mark) reveal(mark.matches(".lg-unseen") ? mark.closest("[data-testid=stVerticalBlock]") : mark, "start");
    opened = names;
    const troubles = all("[data-testid=stAlertContentError], [data-testid=stAlertContentWarning]");
    const trouble = troubles.find((each) => !alerts.includes(each.textContent));
    if (trouble && pressed) reveal(trouble, "center");
    alerts = troubles.map((each) => each.textContent);
  };

  const narrow = matchMedia("(max-width: 700px)");
  const tellWidth = () => {
    const box = app.querySelector(".st-key-narrow input");
    if (box && box.checked !== narrow.matches) box.click();
  };
  narrow.addEventListener("change", tellWidth);

  const afterRun = async () => {
    if (app.getAttribute("data-test-script-state") !== "notRunning") return;
    finished = now();
    for (const wait of [30, 400]) {  // a kind of widget that is new to the browser is drawn late
      await pause(wait);
      if (sent > finished) return;
      keepFocus(); showWhatIsNew(); tellWidth();
    }
  };
  new MutationObserver(afterRun).observe(app, {attributeFilter: ["data-test-script-state"]});
  afterRun();

  // The charts' colours are chosen by the server, which hears of a new colour scheme only with the next run.
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => setTimeout(redraw, 300));
}
"""


def run_script() -> None:
    st.html(f"<script class='lg-unseen'>{_SCRIPT}</script>", unsafe_allow_javascript=True)
    st.toggle("The window is narrow", key=NARROW)


def show_value(key: str, value: object) -> None:
    """Have the widget with this key show a value. Call it before the widget is drawn.

    Streamlit tells a widget once, and one that the browser is still loading misses that and reports its default as a
    change. So it is told until the browser has sent its state, and no longer, which would undo a person's next change.
    """
    run = get_script_run_ctx()
    state = run.session_state._state if run else None
    if not (state and state._get_widget_id(key) in state._new_widget_state.states and st.session_state[key] == value):
        st.session_state[key] = value


def widen(least: int) -> None:
    """Give what follows in this container a least width in pixels. The style sheet has it scroll sideways."""
    st.html(f"<i class='lg-unseen' data-least='{least}'></i>")
    st.html(f"<style>div:has(> div > .stHtml > [data-least='{least}']) > div {{ min-width: {least}px; }}</style>")


def configure(options: dict[str, Any]) -> None:
    """Streamlit settings that a person keeps for other apps must not open this one to the network."""
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    config.get_config_files = lambda file_name: []
    config.get_config_options(force_reparse=True, options_from_flags=options)


def came_by_link() -> bool:
    """Whether a link, Back or Forward began this run."""
    return bool((run := get_script_run_ctx()) and run.is_history_navigation)
