"""What has been claimed about the field, and what its citations say."""

from ....analysis.evidence.claims import check_claims
from ....analysis.views.overview import census
from .. import address, markup, shell
from ..widgets import settings


def page() -> None:
    study = settings.studied()
    verdicts = check_claims(study)
    shell.heading("Claims", "Published statements about this field, tested against its citations.", rests_on=study)
    if not verdicts:
        text = "This field has no claims. Write them under “claims” in its field.yaml, and they are tested here."
        markup.show("parts.nothing", text=text, page=None)
        return
    settings.notice()
    chosen = next((each for each in verdicts if each.id == address.get("claim")), verdicts[0])
    markup.show("claims.page", verdicts=verdicts, chosen=chosen, field=study.corpus.field)
    markup.show("parts.credit", field=study.corpus.field, census=census(study))
