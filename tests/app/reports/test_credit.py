"""A report credits a person's own words and categories to nobody else."""

from litgap.corpus.edits.categories import merge_categories
from litgap.corpus.edits.settings import describe_field
from litgap.corpus.storage.store import editing


def test_own_words_and_changed_categories(run, copy, tmp_path):
    def report():
        run("-C", copy, "report", "-o", tmp_path / "report.tex")
        return " ".join((tmp_path / "report.tex").read_text(encoding="utf-8").split())

    with editing(copy) as editor:
        changed = merge_categories(editor.corpus, ["mcp", "toctou"])
        editor.save(describe_field(changed, description="My own words."), "edit")
    text = report()
    assert "My own words. The papers date" in text
    assert "model-written" in text.partition("search was exhaustive.")[2][:40]
    assert "Only 15 of the 16 categories here come from the credited work." in text

    run("-C", copy, "categorise", "--from", "clusters", "--replace")
    assert "None of the categories here comes from the credited work." in report()
