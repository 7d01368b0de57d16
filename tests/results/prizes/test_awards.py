import pytest
from hypothesis import given
from hypothesis import strategies as st

from results.prizes.rules.awards import Contender, give_out, in_each_division
from results.prizes.rules.events import Prize
from results.prizes.rules.merits import Merit, Played, against_rating, best_words, highest_games
from tournaments.rules.ranking import Result

FIRST, SECOND, THIRD = (Prize(f"Place {place}", place=place) for place in (1, 2, 3))
WORD = Prize("Word", "best_word")
JUNIOR = Prize("Junior", category="Under 12")


def awards(prizes, ranks, words=None, several=True, juniors=""):
    """Entrants are letters, and `ranks` gives each one's rank."""
    contenders = {each: Contender(categories=["Under 12"] if each in juniors else []) for each in ranks}
    merits = {
        "place": [Merit(each, -rank) for each, rank in ranks.items()],
        "best_word": [Merit(each, points) for each, points in (words or {}).items()],
    }
    return give_out(prizes, several, contenders, merits)


def winners(*arguments, **options):
    return ["".join(each.entrant for each in award.winners) for award in awards(*arguments, **options)]


def test_one_player_can_win_several():
    assert winners([FIRST, SECOND, JUNIOR, WORD], {"a": 1, "b": 2, "c": 3}, {"a": 70, "c": 50}, juniors="bc") == list(
        "abba"
    )


def test_with_one_each_a_prize_passes_down_and_says_over_whom():
    given_out = awards(
        [FIRST, JUNIOR, WORD], {"a": 1, "b": 2, "c": 3}, {"a": 70, "b": 60, "c": 50}, False, juniors="ab"
    )
    assert [(award.winners[0].entrant, award.passed_over) for award in given_out] == [
        ("a", []),
        ("b", ["a"]),
        ("c", ["a", "b"]),
    ]


def test_with_one_each_the_order_of_the_list_decides_who_keeps_what():
    assert winners([FIRST, JUNIOR, SECOND], {"a": 1, "b": 2, "c": 3}, several=False, juniors="b") == list("abc")
    assert winners([FIRST, SECOND, JUNIOR], {"a": 1, "b": 2, "c": 3}, several=False, juniors="b") == ["a", "b", ""]


@pytest.mark.parametrize("several", [True, False])
def test_those_who_are_level_share_the_best_prize_that_they_cover_and_nobody_gets_the_others(several):
    ranks = {"a": 1, "b": 1, "c": 3, "d": 3}
    assert winners([FIRST, SECOND, THIRD], ranks, several=several) == ["ab", "", "cd"]
    assert winners([THIRD, SECOND, FIRST], ranks, several=several) == ["cd", "", "ab"]
    assert winners([SECOND], ranks, several=several) == ["ab"]
    first, second = awards([FIRST, SECOND], ranks, several=several)
    assert second.covered_by == first


def test_two_prizes_for_one_place_go_together_unless_it_is_one_each():
    prizes = [FIRST, Prize("Medal")]
    assert winners(prizes, {"a": 1, "b": 1, "c": 3}) == ["ab", "ab"]
    assert winners(prizes, {"a": 1, "b": 1, "c": 3}, several=False) == ["ab", "c"]


def test_a_second_prize_that_is_listed_first_does_not_give_anyone_two_places():
    assert winners([SECOND, WORD, FIRST], {"a": 1, "b": 2, "c": 3}, {"a": 70, "c": 50}, several=False) == list("bca")


def test_a_place_is_counted_even_if_those_above_it_have_no_prize():
    assert winners([FIRST, THIRD], {"a": 1, "b": 2, "c": 3}, several=False) == ["a", "c"]


def test_a_prize_that_nobody_can_win_is_left():
    assert winners([THIRD, WORD, JUNIOR], {"a": 1, "b": 2}) == ["", "", ""]


def test_someone_who_is_no_contender_wins_nothing():
    assert winners([WORD], {"a": 1}, {"disqualified": 90, "a": 30}) == ["a"]


def test_a_place_is_given_in_each_division_and_the_best_word_once():
    prizes = in_each_division(FIRST, ["A", "B"]) + in_each_division(WORD, ["A", "B"])
    contenders = {"a": Contender("A"), "b": Contender("B")}
    merits = {"place": [Merit("a", -1), Merit("b", -1)], "best_word": [Merit("a", 40), Merit("b", 50)]}
    given_out = give_out(prizes, True, contenders, merits)
    assert [(each.prize.division, each.winners[0].entrant) for each in given_out] == [
        ("A", "a"),
        ("B", "b"),
        (None, "b"),
    ]


_PRIZES = st.builds(
    Prize,
    name=st.just("Prize"),
    kind=st.sampled_from(["place", "best_word"]),
    place=st.integers(1, 4),
    category=st.sampled_from([None, "Under 12"]),
)
_FIGURES = st.fixed_dictionaries({each: st.integers(1, 5) for each in "abcdef"})


@given(st.lists(_PRIZES, max_size=8), _FIGURES, _FIGURES)
def test_with_one_each_nobody_holds_more_than_one_prize_and_order_of_entry_decides_nothing(prizes, ranks, words):
    won = winners(prizes, ranks, words, several=False, juniors="ace")
    assert len("".join(won)) == len(set("".join(won)))
    turned_round = winners(prizes, dict(reversed(ranks.items())), words, several=False, juniors="ace")
    assert list(map(sorted, turned_round)) == list(map(sorted, won))


def game(number, words=None, **totals):
    results = [
        Result(each, total, 1 + sum(other > total for other in totals.values())) for each, total in totals.items()
    ]
    return Played(f"game {number}", number, results, words or {})


def test_each_player_shows_their_own_best_word_and_game():
    games = [
        game(1, {"a": ("NOSE", 40), "b": ("HORSE", 35)}, a=300, b=200),
        game(2, {"b": ("TRAILS", 60)}, a=90, b=310),
    ]
    assert [(each.word, each.played.round) for each in best_words(games)] == [("NOSE", 1), ("TRAILS", 2)]
    assert [(each.value, each.played.round) for each in highest_games(games)] == [(300, 1), (310, 2)]


def test_beating_a_player_rated_400_higher_is_worth_ten_elevenths_of_a_win():
    merits = against_rating([game(1, a=300, b=200), game(2, a=100, new=100)], {"a": 1500, "b": 1900}, unrated=1500)
    assert {each.entrant: each.value for each in merits} == {"a": 5.45, "b": -5.45}
