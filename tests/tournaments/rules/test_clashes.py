from tournaments.rules import Entrant, Meeting, Round, clashes


def test_a_repeat_names_its_table_and_every_earlier_meeting():
    earlier = [Round((("a", "b"), ("c", "d"))), Round((("a", "c"), ("b", "d"))), Round((("b", "a"),))]
    found = clashes(Round((("c", "e"), ("b", "a"))), map(Entrant, "abce"), earlier)
    assert found.repeats == (Meeting(2, ("b", "a"), (1, 3)),)


def test_a_group_is_the_same_whatever_its_case_and_spacing():
    entrants = [Entrant("a", "Elm School"), Entrant("b", " elm  school"), Entrant("c", "Oak School")]
    assert clashes(Round((("a", "b", "c"),)), entrants, []).same_group == (Meeting(1, ("a", "b")),)


def test_players_without_a_group_do_not_form_one():
    entrants = [Entrant("a"), Entrant("b"), Entrant("c", ""), Entrant("d", " ")]
    assert clashes(Round((("a", "b", "c", "d"),)), entrants, []).same_group == ()
