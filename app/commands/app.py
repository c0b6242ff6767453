"""``litgap app``."""

import click

from ..terminal import Session, pass_session, say


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8501, or the next free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@pass_session
def app(session: Session, port: int | None, no_browser: bool) -> None:
    """Open the web app. It answers only this machine, and sends nothing anywhere unless you look papers up."""
    import webbrowser

    from ...corpus.storage import store
    from ..web import fields, known_fields, launch, warming
    from ..web.main import main

    if session.folder and not store.is_corpus(session.folder.expanduser()):
        session.open()  # says what is wrong with the folder; a corpus that is only broken is explained in the app
    fields.start_on(session.folder)
    if session.folder:
        known_fields.admit(session.folder)

    def ready(url: str) -> None:
        warming.start()
        say(f"litgap is at {url} (Ctrl-C stops it)")
        if not no_browser:
            webbrowser.open(url)

    with launch.listen(port) as listener:
        launch.serve(main, listener, ready)
