import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.privacy.rules.names import ANONYMOUS, Display, shorten, strictest


@pytest.mark.parametrize(
    ("name", "first_name", "initials"),
    [
        ("Ann Lee", "Ann L.", "A. L."),
        ("Lee, Ann", "Ann L.", "A. L."),
        ("Mary Ann de la Cruz", "Mary C.", "M. C."),
        ("Jean-Luc O'Hara-Smith", "Jean-Luc O.", "J. O."),
        ("émile østby", "émile Ø.", "É. Ø."),
        ("Cher", "Cher", "C."),
        ("J. Smith", "J. S.", "J. S."),
        ("TJ Smith", "TJ S.", "T. S."),
        ("Dr. Ann Lee", "Ann L.", "A. L."),
        ("Mrs Lee", "Mrs L.", "M. L."),
        ("Sam Lee Jr.", "Sam L.", "S. L."),
        ("Sam Lee, Jr.", "Sam L.", "S. L."),
        ("Ann Lee (Hill School)", "Ann L.", "A. L."),
        ("Ann Lee - 5", "Ann L.", "A. L."),
        ("ann.lee@school.example", "ann L.", "A. L."),
        ("LEE Ann", "L. A.", "L. A."),
        ("ANN LEE", "ANN L.", "A. L."),
        ("李小龙", "李.", "李."),
        ("किरण शाह", "किरण शा.", "कि. शा."),
        ("42", ANONYMOUS, ANONYMOUS),
    ],
)
def test_a_name_is_shortened_without_giving_the_surname_away(name, first_name, initials):
    assert shorten(name, "full") == name
    assert shorten(name, "first_name") == first_name
    assert shorten(name, "initials") == initials


@given(st.text(max_size=80))
def test_any_text_has_at_most_two_initials(name):
    shown = shorten(name, "initials")
    assert shown == ANONYMOUS or [word[-1] for word in shown.split()] in (["."], [".", "."])


def test_the_strictest_display_hides_what_any_of_them_hides():
    assert strictest([Display("initials", True), Display("first_name", False)]) == Display("initials", False)
