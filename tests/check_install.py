"""Install litgap from a wheel, an sdist and a git URL, and use each outside the checkout.

    python -m tests.check_install [wheel] [sdist] [git] [--borrow]

It is used from a folder that holds a person's own app.py and analysis.py, which must not shadow litgap's.
With --borrow, the dependencies are those of this environment, which is quicker but does not show that all are declared.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import PATIENCE, find_chromium, launch, mark, running

ROOT = Path(__file__).resolve().parents[1]


def run(*command: object, cwd: Path) -> str:
    done = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}\n{done.stderr}")
    return done.stdout


def check_contents(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {name.split("/")[0] for name in names} == {"litgap"}, "the wheel has another top-level name"
    sources = run("git", "ls-files", "corpus", "kg", "analysis", "app", cwd=ROOT).split()
    left_out = {f"litgap/{name}" for name in sources} - names
    assert not left_out, f"the wheel lacks {sorted(left_out)}"


def check_app(litgap: Path, folder: Path) -> None:
    with (
        running([litgap, "app", "--no-browser", "--port", "0"], cwd=folder) as (_, address),
        sync_playwright() as driver,
    ):
        chromium = find_chromium(driver)
        assert chromium, "this check needs Chromium"
        with launch(driver, chromium) as browser:
            page = browser.new_page()
            page.set_default_timeout(PATIENCE)
            page.goto(address)
            mark(page, "TOCTOU").wait_for(state="attached")
            assert "81 citations" in page.inner_text("body"), "the first screen is not shown"


def check_use(scripts: Path, folder: Path) -> None:
    folder.mkdir()
    for name in ("app", "analysis", "corpus", "kg"):
        (folder / f"{name}.py").write_text("raise SystemExit('a module of the user was imported')\n", encoding="utf-8")
    run(scripts / "litgap", "init", "my field", cwd=folder)
    for name in ("report.html", "report.pdf"):
        run(scripts / "litgap", "-C", "my field", "report", "-o", name, cwd=folder)
        assert (folder / name).stat().st_size > 10_000, f"{name} is too small to be a report"
    check_app(scripts / "litgap", folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        run(sys.executable, "-m", "build", "--outdir", work, ROOT, cwd=work)
        (wheel,), (sdist,) = work.glob("*.whl"), work.glob("*.tar.gz")
        check_contents(wheel)
        venv.create(work / "venv", with_pip=True)
        scripts = work / "venv" / ("Scripts" if os.name == "nt" else "bin")
        install = (scripts / "python", "-m", "pip", "install", "--no-compile", "-c", ROOT / "constraints.txt")
        sources = {"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}
        if borrow := "--borrow" in sys.argv:
            own = next((work / "venv").rglob("site-packages"))
            (own / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
        for kind in [each for each in sys.argv[1:] if each != "--borrow"] or sources:
            again = ("--ignore-installed", "--no-deps") if borrow else ()
            again = ("--force-reinstall", "--no-deps") if list(scripts.glob("litgap*")) else again
            run(*install, *again, sources[kind], cwd=work)
            check_use(scripts, work / kind)
            print(f"litgap works when installed from its {kind}", flush=True)


if __name__ == "__main__":
    main()
