import pytest
from hypothesis import given
from hypothesis import strategies as st

from results.ratings.rules import NEWCOMER, Skill, rate
from results.ratings.rules.periods import rate_period

skills = st.builds(Skill, st.floats(500, 2500), st.floats(40, 200), st.integers(0, 100))
tables = st.lists(st.tuples(skills, st.integers(1, 4)), min_size=2, max_size=4, unique_by=lambda seat: seat[0])


def test_newcomers_move_apart_evenly_by_their_places():
    first, second, third, last = (skill.mean for skill in rate([NEWCOMER] * 4, [1, 2, 3, 4]))
    assert first > second > 1500 > third > last
    assert first + last == pytest.approx(3000) == second + third


def test_a_shared_place_favours_the_weaker_player():
    strong, weak = rate([Skill(1700, 80, 30), Skill(1400, 80, 30)], [1, 1])
    assert strong.mean < 1700
    assert weak.mean > 1400


def test_a_lead_of_200_is_kept_by_winning_three_games_in_four():
    table = [Skill(1700, 60, 50), Skill(1500, 60, 50)]
    gain = rate(table, [1, 2])[0].mean - 1700
    loss = 1700 - rate(table, [2, 1])[0].mean
    assert loss / (gain + loss) == pytest.approx(0.75, abs=0.02)


def test_a_rating_is_provisional_until_it_has_been_tried():
    table = [NEWCOMER] * 4
    provisional = []
    for game in range(8):
        table = rate(table, [(seat + game) % 4 + 1 for seat in range(4)])
        provisional.append(table[0].provisional)
    assert provisional[:3] == [True] * 3
    assert provisional[-2:] == [False] * 2
    assert table[0].games == 8


@given(tables, st.randoms())
def test_seats_make_no_difference(table, random):
    shuffled = random.sample(table, len(table))
    rated = dict(zip(table, rate(*zip(*table, strict=True)), strict=True))
    assert rate(*zip(*shuffled, strict=True)) == [rated[seat] for seat in shuffled]


def test_a_period_of_even_results_moves_nobody():
    after = rate_period({"Ann": NEWCOMER, "Bob": NEWCOMER}, [{"Ann": 1, "Bob": 2}, {"Ann": 2, "Bob": 1}] * 5)
    assert [(skill.rating, skill.games) for skill in after.values()] == [(1500, 10)] * 2


@pytest.mark.parametrize("wins", [2, 10, 200])
def test_a_period_of_wins_is_worth_about_the_same_wins_one_by_one(wins):
    one_by_one = [NEWCOMER, NEWCOMER]
    for _ in range(wins):
        one_by_one = rate(one_by_one, [1, 2])
    together = rate_period({"Ann": NEWCOMER, "Bob": NEWCOMER}, [{"Ann": 1, "Bob": 2}] * wins)["Ann"]
    assert together.mean - 1500 == pytest.approx(one_by_one[0].mean - 1500, rel=0.1)
    assert together.uncertainty == pytest.approx(one_by_one[0].uncertainty, rel=0.1)


def test_strangers_games_in_a_period_change_nothing():
    skills = dict.fromkeys(["Ann", "Bob", "Cy", "Di"], NEWCOMER)
    after = rate_period(skills, [{"Ann": 1, "Bob": 2}, *[{"Cy": 1, "Di": 2}] * 3])
    assert [after["Ann"], after["Bob"]] == rate([NEWCOMER] * 2, [1, 2])
