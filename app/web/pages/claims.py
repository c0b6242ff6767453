"""What has been claimed about the field, what its citations say, and in a later edition what became of it."""

from ....analysis.evidence.claims import check_claims
from ....analysis.evidence.claims_since import then_and_now
from ....analysis.study import Study
from ....analysis.views.overview import census
from .. import address, markup, shell
from ..widgets import settings


def warm(study: Study) -> None:
    check_claims(study)
    then_and_now(study)


def page() -> None:
    study = settings.studied()
    verdicts, since = check_claims(study), then_and_now(study)
    lead = since.claims_summary if since else "Published statements about this field, tested against its citations."
    shell.heading("Claims", lead, rests_on=study)
    if not verdicts:
        text = "This field has no claims. Write them under “claims” in its field.yaml, and they are tested here."
        markup.show("parts.nothing", text=text, page=None)
        return
    settings.notice()
    named = next((each for each in verdicts if each.id == address.get("claim")), None)
    field = study.corpus.field
    markup.show("claims.page", verdicts=verdicts, chosen=named or verdicts[0], opened=bool(named), field=field)
    if since:
        markup.show("claims.pairs", since=since)
    markup.show("parts.credit", field=field, census=census(study))
