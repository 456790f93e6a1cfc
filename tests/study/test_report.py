import pandas as pd
import pytest

from postdoc_lib.study.paths import ROOT
from postdoc_lib.study.report import NO_RESULT, Report


@pytest.mark.parametrize("quick", [False, True])
def test_only_a_quick_run_is_marked(tmp_path, quick):
    table = pd.DataFrame({"score": [1.234]}, pd.Index(["ours"], name="system"))
    Report(tmp_path, quick).table("t", table, "A caption.")
    markdown, csv = ((tmp_path / f"tables/t.{kind}").read_text() for kind in ("md", "csv"))
    assert "| ours | 1.23 |" in markdown
    assert "ours,1.234" in csv
    assert (NO_RESULT in markdown, NO_RESULT in csv) == (quick, quick)


def test_a_quick_run_cannot_replace_real_results():
    assert Report("reports", True).folder == ROOT / "out/quick"


def test_names_stay_text(tmp_path):
    Report(tmp_path, False).table("t", pd.DataFrame({"name": ["=1+1", "a|b", "-0.5 ± 1.0"]}))
    assert list(pd.read_csv(tmp_path / "tables/t.csv")["name"]) == ["'=1+1", "a|b", "-0.5 ± 1.0"]
    assert r"| a\|b |" in (tmp_path / "tables/t.md").read_text()
