"""The recipe for a pairing method in docs/pairing.md, followed as it is printed."""

import re
from pathlib import Path

from tournaments.rules import Entrant, Round, methods, pair

GUIDE = Path(__file__).parents[3] / "docs/pairing.md"


def test_a_method_is_one_entry_in_the_table(monkeypatch):
    section = GUIDE.read_text().partition("## Adding a method\n")[2]
    printed = dict(vars(methods))
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], printed)
    monkeypatch.setitem(methods.METHODS, "ladder", printed["METHODS"]["ladder"])

    entrants = [Entrant("ann", points=0), Entrant("bo", points=9), Entrant("cy", points=3), Entrant("di", points=6)]
    earlier = [Round((("bo", "di"), ("ann", "cy")))]
    draft = pair(entrants, earlier, method="ladder", table_size=2, rounds=3)
    assert draft.tables == (("di", "bo"), ("cy", "ann"))
