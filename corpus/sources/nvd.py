"""The National Vulnerability Database: what it holds on one CVE."""

from dataclasses import dataclass

import msgspec

from ..dates import is_date
from .client import Client
from .transport import LATER, Response, Service

SCORES = ("cvssMetricV40", "cvssMetricV31", "cvssMetricV30", "cvssMetricV2")


@dataclass(frozen=True)
class Vulnerability:
    id: str
    published: str | None
    rejected: bool
    scores: tuple[float, ...]  # they differ by scorer and by CVSS version
    cwe: tuple[str, ...]


class _Cvss(msgspec.Struct, rename="camel"):
    base_score: float


class _Metric(msgspec.Struct, rename="camel"):
    cvss_data: _Cvss | None = None


class _Weakness(msgspec.Struct):
    description: list[dict[str, str]] = []


class _Cve(msgspec.Struct, rename="camel"):
    id: str
    published: str | None = None
    vuln_status: str | None = None
    metrics: dict[str, list[_Metric]] | None = None
    weaknesses: list[_Weakness] | None = None


class _Item(msgspec.Struct):
    cve: _Cve


class _Envelope(msgspec.Struct):
    vulnerabilities: list[_Item]


class Nvd(Client):
    service = Service(
        "NVD",
        "LITGAP_NVD_URL",
        "https://services.nvd.nist.gov/rest/json/cves/2.0",
        pause=6.0,
        back_off=30.0,
        tries=3,
        timeout=90.0,
        throttles_with=(403, 429),
        key_variables=("NVD_API_KEY",),
        key_header="apiKey",
        credit="This product uses the NVD API but is not endorsed or certified by the NVD.",
    )

    def vulnerability(self, cve_id: str) -> Vulnerability | None:
        found = self.ask("", _read, {"cveId": cve_id.upper()}) or ()
        return next((each for each in found if each.id == cve_id.upper()), None)

    def examine(self, response: Response) -> None:
        # Here 404 means a bad request or key. An unknown CVE is an empty 200.
        if response.status != 404:
            return
        reason = self.transport.quoted(response.headers.get("message", ""))
        if self.transport.key_variable and "apikey" in reason.lower():
            self.stop_for_key()
        self.stop(f"The request was refused: {reason or 'HTTP 404'}", LATER)


def _read(body: bytes) -> list[Vulnerability]:
    return [_vulnerability(item.cve) for item in msgspec.json.decode(body, type=_Envelope).vulnerabilities]


def _vulnerability(cve: _Cve) -> Vulnerability:
    metrics = [metric for name in SCORES for metric in (cve.metrics or {}).get(name, ())]
    weaknesses = [text.get("value", "") for weakness in cve.weaknesses or () for text in weakness.description]
    day = (cve.published or "")[:10]
    return Vulnerability(
        id=cve.id.upper(),
        published=day if is_date(day) else None,
        rejected=cve.vuln_status == "Rejected",
        scores=tuple(dict.fromkeys(metric.cvss_data.base_score for metric in metrics if metric.cvss_data)),
        cwe=tuple(dict.fromkeys(name for name in weaknesses if name.startswith("CWE-"))),
    )
