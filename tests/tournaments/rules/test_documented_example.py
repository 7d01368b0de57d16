import re
from pathlib import Path

import tournaments.rules

PAGE = (Path(__file__).parents[3] / "docs/pairing.md").read_text(encoding="utf-8")


def test_the_example_runs_as_printed():
    example = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    assert "assert" in example
    exec(example, {})


def test_each_function_in_the_table_is_exported():
    functions = set(re.findall(r"^\| `(\w+)\(", PAGE, re.MULTILINE))
    assert "pair" in functions
    assert functions <= vars(tournaments.rules).keys()
