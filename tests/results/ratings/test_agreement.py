"""docs/ratings.md gives these figures."""

from pathlib import Path

import pytest

from benchmarks.agreement import agreement

ROOT = Path(__file__).resolve().parents[3]
RESULTS = ROOT.parent / "shared" / "results"


@pytest.mark.skipif(not RESULTS.exists(), reason="It needs the results of the real tournaments.")
@pytest.mark.parametrize(("name", "least"), [("109-players.csv", 0.7), ("26-players.csv", 0.85)])
def test_our_order_agrees_with_the_official_ratings(name, least):
    found = agreement(RESULTS / name)
    assert found.spearman > least
    assert f"| {found.players} | {found.games} | {found.spearman:.2f} |" in (ROOT / "docs/ratings.md").read_text()
