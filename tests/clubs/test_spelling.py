import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.spelling import NearNames, accents_agree, matches, name_key, same_name, sort_key, visible


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Lee", "  ann \u00a0 LEE "),
        ("Zoë Arden", "Zoe\u0308 Arden"),
        ("Zoë Arden", "zoe arden"),
        ("Søren Łukasz", "Soren Lukasz"),
        ("Strauß", "STRAUSS"),
        ("İpek Işık", "ipek isik"),
        ("Mae O'Hara", "Mae O’Hara"),
        ("Mae O'Hara", "Mae O´ Hara"),
        ("Jo Day-Orr", "Jo Day – Orr"),
        ("Ann Lee", "Ann\u200b L\u00adee\ufeff"),
        ("Ann Lee", "\u202eAnn Lee\u202c"),
        ("Ann Lee", "A\u200dnn Lee\u3164\ufe0f"),
        ("Ann Lee", "Ａｎｎ Ｌｅｅ"),
        ("Νίκος", "ΝΙΚΟΣ"),
    ],
)
def test_two_spellings_are_one_name(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ann Lee", "Anne Lee"), ("Ann Ali", "Anna Li"), ("李明", "黎明"), ("राम", "रमा"), ("かな", "がな"), ("🙂", "🙃")],
)
def test_two_names_stay_two(one, other):
    assert name_key(one) != name_key(other)


def test_what_cannot_be_seen_is_not_stored_but_a_joiner_that_shapes_a_name_is():
    assert visible("\u202eAnn\u200b \u2066Lee\u200d") == "Ann Lee"
    assert visible("\u200b\u3164\u200d") == ""
    assert visible("علی\u200cرضا") == "علی\u200cرضا"


@given(st.text())
def test_storing_a_name_does_not_change_who_it_is(text):
    assert name_key(visible(text)) == name_key(text)
    assert matches(text, text)


def test_names_sort_as_in_a_telephone_book():
    names = ["ann", "Bob", "Émile", "Eve", "Łukasz", "O'Hara", "Ömer", "Player 2", "Player 10", "Zed"]
    assert sorted(set(names), key=sort_key) == names


@pytest.mark.parametrize(
    ("search", "name"),
    [
        ("o'hara", "Mae O’Hara"),
        ("ohara", "Mae O’Hara"),
        ("soren", "Søren Dahl"),
        ("emile", "Émile Roy"),
        ("Lee, Ann", "Ann Lee"),
        ("ivan", "Иван"),
        ("李", "李明"),
        ("林晓岚", "晓岚 林"),
        ("林晓岚", "林 晓岚 (Oak)"),
        ("晓岚林", "林晓岚"),
        ("林 晓 岚", "林晓岚"),
        ("김민준", "민준 김"),
        ("山田たろう", "たろう\u3000山田"),
    ],
)
def test_a_search_forgives(search, name):
    assert matches(search, name)
    assert not matches(search, "Lisa Brandt")


def test_near_names_are_slips_and_other_orders():
    near = ["Ann Lee", "Lee, Ann", "AnnLee", "Anne Lee", "Ann Lea"]
    names = NearNames([*near, "Sam Lee", "Ann Day", "Al", "Player 1"])
    assert set(names.near("Ann Lee")) == set(near)
    assert names.near("Anne Lee")[0] == "Anne Lee"
    assert names.near("Ali") == names.near("Player 2") == []


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("Lê Dũng", "Le Dung", True),
        ("Lê Hoà", "LÊ HÒA", True),
        ("İpek Işık", "İPEK IŞIK", True),
        ("Ștefan", "Ştefan", True),
        ("Zoë O´Hara-Day", "Zoë O'Hara – Day", True),
        ("Lê Dũng", "Lê Dụng", False),
        ("Lê Van", "Le Vân", False),
        ("Đào", "Dào", False),
        ("Søren", "Sören", False),
    ],
)
def test_accents_agree_unless_both_have_some_and_they_differ(one, other, agree):
    assert accents_agree(one, other) == accents_agree(other, one) == agree


def test_a_name_without_spaces_is_the_same_in_either_order():
    assert same_name("张晓岚", "晓岚 张")
    assert not same_name("张晓岚", "章晓岚")
    assert NearNames(["晓岚 张"]).near("张晓岚") == ["晓岚 张"]
