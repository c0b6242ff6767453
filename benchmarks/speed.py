"""The speed bars of the command line, each against a yardstick timed on the same machine in the same run."""

import shutil
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from litgap.corpus.corpus import Corpus
from litgap.corpus.field import Field
from litgap.corpus.storage.store import create_corpus, open_corpus
from litgap.kg.resolver import resolve

from .bars import Bar
from .exports import coded_field, export
from .invention import Inventor
from .processes import LITGAP, WORK, Command, Run, peer, profile, timed
from .real_fields import FIELDS, SHARED

SIZE, OUTSIDE = 10_000, 30
CORPUS = WORK / "corpus"
_METAKNOWLEDGE = """
import sys, metaknowledge
records = metaknowledge.RecordCollection(sys.argv[1])
assert len(records) == int(sys.argv[2]) and records.networkCitation().number_of_edges()
"""
_LITSTUDY = "import sys, litstudy; assert len(litstudy.load_bibtex(sys.argv[1])) == int(sys.argv[2])"
_BIBTEXPARSER = "import sys, bibtexparser; assert len(bibtexparser.parse_file(sys.argv[1]).entries) == int(sys.argv[2])"


@dataclass(frozen=True)
class Job:
    """Commands to time together, and what must be done, untimed, before each run of them."""

    commands: tuple[Command, ...]
    prepare: Callable[[], object] = lambda: None

    def run(self) -> Run:
        self.prepare()
        return sum(map(timed, self.commands), Run(0, 0, 0))

    def profile(self) -> str:
        self.prepare()
        return "\n\n".join(map(profile, self.commands))


class Speed:
    """Each time is the median of ``runs``. ``clock`` is "wall", or "cpu" on a machine that is busy."""

    def __init__(self, clock: str, runs: int) -> None:
        self._clock, self._runs = clock, runs
        self._metaknowledge = cache(self._time_metaknowledge)
        self._web_of_science = cache(lambda outside: self._checked(_adding("wos", SIZE, outside), SIZE))

    def startup(self) -> Iterator[Bar]:
        jobs = [_job(sys.executable, "-c", "import networkx"), _job(LITGAP, "gaps"), _job(LITGAP, "--help")]
        rounds = [[job.run() for job in jobs] for _ in range(3 * self._runs + 2)]
        networkx, gaps, usage = (self._middle(list(runs)) for runs in zip(*rounds, strict=True))
        yield self._ratio("`gaps` on the bundled corpus / `import networkx`", jobs[1], gaps, networkx, 3)
        yield self._ratio("`--help` / `import networkx`", jobs[2], usage, networkx, 1)

    def wos(self) -> Iterator[Bar]:
        for outside in (0, OUTSIDE):
            work = f"{SIZE:,} Web of Science records{_variant(outside)} / metaknowledge"
            (ours, lost), theirs = self._web_of_science(outside), self._metaknowledge(outside)
            bar = self._ratio(f"{work}: time", _adding("wos", SIZE, outside), ours, theirs, 1)
            yield replace(bar, detail=f"{bar.detail}; {1 - lost:.2%} of citations")
            yield Bar(
                f"{work}: memory", ours.peak / theirs.peak, 1, "x", f"{ours.peak:.0f} MiB / {theirs.peak:.0f} MiB"
            )

    def scopus(self) -> Iterator[Bar]:
        for outside in (0, OUTSIDE):
            work, job = f"{SIZE:,} Scopus records{_variant(outside)}", _adding("scopus", SIZE, outside)
            ours, lost = self._checked(job, SIZE)
            yield self._ratio(f"{work} / Web of Science", job, ours, self._web_of_science(outside)[0], 3)
            yield Bar(f"{work}: citations missed or false", 100 * lost, 1, "%")

    def bibtex(self) -> Iterator[Bar]:
        job = _adding("bibtex", SIZE)
        bare = self._median(_job(sys.executable, "-c", _BIBTEXPARSER, export("bibtex", SIZE), SIZE))
        yield self._ratio(f"{SIZE:,} BibTeX entries / a bare bibtexparser parse", job, self._median(job), bare, 2.5)

    def litstudy(self) -> Iterator[Bar]:
        job = _adding("bibtex", SIZE)
        theirs = _job(peer("litstudy"), "-c", _LITSTUDY, export("bibtex", SIZE), SIZE).run()
        yield self._ratio(f"{SIZE:,} BibTeX entries / litstudy", job, self._median(job), theirs, 0.1)

    def warm(self) -> Iterator[Bar]:
        _adding("sheet", SIZE, then_gaps=True).run()
        gaps, theirs = _job(LITGAP, "-C", CORPUS, "gaps"), self._metaknowledge(0)
        yield self._ratio(f"`gaps` at {SIZE:,}, warm / metaknowledge", gaps, self._median(gaps), theirs, 0.25)
        shutil.rmtree(WORK / "warm", ignore_errors=True)
        shutil.copytree(CORPUS, WORK / "warm")
        cited = "; ".join(work.doi for work in Inventor(SIZE).works[::499])
        one = f"@article{{one, title = {{One more invented paper}}, year = 2025, references = {{{cited}}}}}"
        (WORK / "one.bib").write_text(one, encoding="utf-8")
        add = Job(([LITGAP, "-C", CORPUS, "add", WORK / "one.bib", "--category", "topic-7"],), _restore)
        yield self._ratio(
            f"`add --category` of one paper at {SIZE:,} / metaknowledge", add, self._median(add), theirs, 0.5
        )

    def scale(self) -> Iterator[Bar]:
        small, job = self._median(_adding("sheet", SIZE, then_gaps=True)), _adding("sheet", 10 * SIZE, then_gaps=True)
        large, work = job.run(), f"`add` and `gaps` at {10 * SIZE:,}"
        citations = len(resolve(open_corpus(CORPUS)))
        yield self._ratio(f"{work} / at {SIZE:,}", job, large, small, 12)
        yield Bar(f"{work}: memory", large.peak, 2048, "MiB", f"{citations:,} citations")

    def findings(self) -> Iterator[Bar]:
        """The real fields go by topics. The invented one keeps its 200 categories, as its text has no broad topics.

        By root causes it has thousands of pairs to check, and by text it has the slower fit.
        """
        own: Command = [LITGAP, "-C", CORPUS]
        for name, file in FIELDS.items() if SHARED.is_dir() else ():
            shutil.rmtree(CORPUS, ignore_errors=True)
            create_corpus(CORPUS, Corpus(Field(name)))
            making = Job(([*own, "add", SHARED / file, "--offline"], [*own, "categorise"])).run()
            findings = _job(*own, "findings")
            yield self._ratio(f"First `findings` / `add` and `categorise`: {name}", None, findings.run(), making, 3)
            repeats = (self._median(findings), self._median(_job(*own, "gaps")))
            yield self._ratio(f"`findings` again / `gaps`: {name}", findings, *repeats, 1.5)
            _job(*own, "report", "-o", WORK / "field.html").run()
            yield Bar(f"The HTML report's size: {name}", (WORK / "field.html").stat().st_size / 1e6, 10, "MB")
        firsts: dict[str, list[Run]] = {"root-causes": [], "text": []}
        for size in (SIZE, 10 * SIZE):
            _adding("sheet", size).run()
            for kind, runs in firsts.items():
                shutil.rmtree(CORPUS / ".litgap" / "cache", ignore_errors=True)
                runs.append(_job(*own, "findings", "--affinity", kind).run())
        for kind, (small, large) in firsts.items():
            work = f"First `findings` by {kind} at {10 * SIZE:,}"
            yield self._ratio(f"{work} / at {SIZE:,}", None, large, small, 12)
            yield Bar(f"{work}: memory", large.peak, 2048, "MiB")

    def _time_metaknowledge(self, outside: int) -> Run:
        return self._median(_job(peer("metaknowledge"), "-c", _METAKNOWLEDGE, export("wos", SIZE, outside), SIZE))

    def _checked(self, job: Job, size: int) -> tuple[Run, float]:
        """With the citations that were missed or made up, as a share of the true ones."""
        run, corpus = self._median(job), open_corpus(CORPUS)
        true = {(paper.work.doi, cited.doi) for paper in Inventor(size).papers() for cited in paper.cites}
        links, dois = resolve(corpus), [paper.doi for paper in corpus.papers]
        found = {(dois[a], dois[b]) for a, b in zip(links.citing, links.cited, strict=True)}
        return run, len(true ^ found) / len(true)

    def _median(self, job: Job) -> Run:
        return self._middle([job.run() for _ in range(self._runs)])

    def _middle(self, runs: list[Run]) -> Run:
        return sorted(runs, key=self._seconds)[len(runs) // 2]

    def _seconds(self, run: Run) -> float:
        return run.cpu if self._clock == "cpu" else run.wall

    def _ratio(self, work: str, job: Job | None, ours: Run, theirs: Run, limit: float) -> Bar:
        a, b = self._seconds(ours), self._seconds(theirs)
        bar = Bar(work, a / b, limit, "x", f"{a:.2f} s / {b:.2f} s")
        return bar if bar.met or not job else replace(bar, profile=job.profile())


def _job(*command: object) -> Job:
    return Job(([str(each) for each in command],))


def _adding(kind: str, size: int, outside: int = 0, *, then_gaps: bool = False) -> Job:
    def empty() -> None:
        shutil.rmtree(CORPUS, ignore_errors=True)
        create_corpus(CORPUS, Corpus(coded_field() if kind == "sheet" else Field("An invented field")))

    add: Command = [LITGAP, "-C", CORPUS, "add", export(kind, size, outside), "--offline"]
    return Job((add, [LITGAP, "-C", CORPUS, "gaps"]) if then_gaps else (add,), empty)


def _restore() -> None:
    shutil.rmtree(CORPUS)
    shutil.copytree(WORK / "warm", CORPUS)


def _variant(outside: int) -> str:
    return f", {outside} outside references each" if outside else ""
