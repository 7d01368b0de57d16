import pytest

pytest.register_assert_rewrite("tests.seams.checks", "tests.seams.club", "tests.seams.steps")
