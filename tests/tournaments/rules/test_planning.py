import pytest

from benchmarks.pairing import play
from tournaments.rules import Entrant, Round, pair
from tournaments.rules.rounds import meetings
from tournaments.rules.schedules import schedule


def mix(names, earlier, rounds=5):
    entrants = [Entrant(name) for name in names]
    return pair(entrants, earlier, method="mix", table_size=4, rounds=rounds, seed=len(earlier))


def roster(count):
    return [f"p{number}" for number in range(count)]


@pytest.mark.parametrize("width", [2, 3, 4])
def test_every_schedule_seats_each_slot_once_a_round_and_no_pair_twice(width):
    for tables in range(1, 23):
        rounds = schedule(tables, width)
        slots = list(range(tables * width))
        assert [slot for table in rounds[0] for slot in table] == slots
        assert all(sorted(slot for table in each for slot in table) == slots for each in rounds)
        assert set(meetings(Round(each) for each in rounds).values()) == {1}


@pytest.mark.parametrize("players", range(15, 41))
def test_mix_repeats_no_pair_in_five_rounds_from_fifteen_players(players):
    assert play(players, 5, "mix", seed=players).repeats == 0


@pytest.mark.parametrize("players", range(25, 53))
def test_mix_repeats_no_pair_in_seven_rounds_from_twenty_five_players(players):
    assert play(players, 7, "mix", seed=players).repeats == 0


@pytest.mark.parametrize("method", ["mix", "swiss"])
@pytest.mark.parametrize("players", [5, 6, 8])
def test_tables_of_two_can_play_a_full_round_robin(method, players):
    assert play(players, players - 1 + players % 2, method, table_size=2).repeats == 0


def test_nine_players_at_tables_of_three_meet_everyone_once_in_four_rounds():
    assert play(9, 4, "mix", table_size=3).repeats == 0


def test_the_plan_keeps_families_apart():
    evening = play(28, 5, "mix", group_size=4)
    assert (evening.repeats, evening.same_group) == (0, 0)


def test_the_plan_starts_from_a_first_round_made_by_hand():
    names = roster(16)
    rounds = [Round((tuple(names[:3]), tuple(names[3:7]), tuple(names[7:11]), tuple(names[11:15])))]
    for _ in range(4):
        rounds.append(mix(names[:15], rounds))
    assert max(meetings(rounds).values()) == 1


@pytest.mark.parametrize("counts", [(15, 16, 16, 16, 16), (16, 16, 15, 15, 16), (17, 18, 19, 20, 20)])
def test_the_plan_has_room_for_latecomers_and_returners(counts):
    rounds = []
    for count in counts:
        rounds.append(mix(roster(count), rounds))
    assert max(meetings(rounds).values()) == 1


def test_the_remaining_rounds_are_planned_again_after_a_swap_by_hand():
    names = roster(24)
    rounds = [mix(names, [])]
    (a, *first), (b, *second), *rest = mix(names, rounds).tables
    rounds.append(Round(((b, *first), (a, *second), *rest)))
    repeats = sum(meetings(rounds).values()) - len(meetings(rounds))
    for _ in range(3):
        rounds.append(mix(names, rounds))
    assert sum(meetings(rounds).values()) - len(meetings(rounds)) == repeats
