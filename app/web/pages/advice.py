"""The field's advice, each piece with what it rests on."""

from ....analysis.evidence.advice import advice_of
from .. import markup, shell
from ..widgets import settings


def page() -> None:
    study = settings.studied()
    author = study.corpus.field.descriptions_by
    lead = "What to do in practice, and what each piece rests on." + (f" Wording: {author}." if author else "")
    shell.heading("Advice", lead, rests_on=study)
    settings.notice()
    if pieces := advice_of(study):
        markup.show("advice.page", pieces=pieces)
    else:
        text = "This field has no advice. Write it under “advice” in its field.yaml, and it shows here."
        markup.show("parts.nothing", text=text, page=None)
