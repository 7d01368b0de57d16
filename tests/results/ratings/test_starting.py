import pytest

from eventlog.facts import SERVER
from eventlog.refusals import BadValue
from eventlog.streams import rebuild_club, verify_club
from results.ratings.rules import NEWCOMER, Skill, rate
from results.ratings.services.starting import set_starting_ratings


def from_roster(club, **ratings):
    known = {each["name"]: each["id"] for each in club.get("/players")}
    ids = {name: known.get(name) or club.post("/players", name=name)["id"] for name in ratings}
    set_starting_ratings(club.id, SERVER, {ids[name]: rating for name, rating in ratings.items()})


def start_of(club, name):
    return club.get(f"/players/{club.player(name)}")["starting_rating"]


def test_a_starting_rating_seeds_and_is_where_the_first_game_starts(rated):
    from_roster(rated, Ann=1820, Cy=1200)
    seeds = rated.cup("Cy", "Bob", "Ann").read("seedings")
    assert [(each["name"], each["rating"]) for each in seeds] == [("Ann", 1820), ("Bob", None), ("Cy", 1200)]
    assert "1820" in rated.club.signed_in("viewer").get(f"/players/{rated.player('Ann')}").text
    assert rated.ratings() == {}
    rated.play("Bob", "Ann")
    bob, ann = rate([NEWCOMER, Skill(1820, 200, 0)], [1, 2])
    assert rated.ratings() == {"Ann": ann.rating, "Bob": bob.rating}
    rebuild_club(rated.id)
    assert rated.ratings() == {"Ann": ann.rating, "Bob": bob.rating}
    verify_club(rated.id)


def test_a_roster_leaves_alone_a_rated_player_and_a_directors_correction(rated):
    rated.play("Ann", "Bob")
    from_roster(rated, Ann=1820, Cy=1280, Di=1300)
    rated.post(f"/players/{rated.player('Cy')}/starting-ratings", rating=1820)
    from_roster(rated, Cy=1280, Di=1400)
    assert [start_of(rated, name) for name in ("Ann", "Cy", "Di")] == [None, 1820, 1400]


def test_a_rating_out_of_range_sets_none(rated):
    with pytest.raises(BadValue, match="not 18200"):
        from_roster(rated, Ann=1820, Bob=18200)
    assert start_of(rated, "Ann") is None


@pytest.mark.parametrize("right", [1820, ""])
def test_a_slip_that_is_corrected_on_the_page_never_happened(rated, twin, right):
    from_roster(rated, Ann=1280)
    from_roster(twin, **({"Ann": right} if right else {}))
    for club in (rated, twin):
        club.play("Ann", "Bob")
        club.play("Bob", "Cy")
    rated.club.signed_in("director").post(f"/players/{rated.player('Ann')}/start", {"rating": right})
    assert rated.exact_history() == twin.exact_history()
    rebuild_club(rated.id)
    assert rated.exact_history() == twin.exact_history()


def test_a_doubles_start_comes_with_a_merge_and_goes_with_its_undoing(rated, twin):
    from_roster(rated, Anne=1820)
    from_roster(twin, Ann=1820)
    for club in (rated, twin):
        club.play("Ann", "Bob")
    apart = rated.exact_history()
    anne = rated.player("Anne")
    rated.post(f"/players/{anne}/merges", into=rated.player("Ann"))
    assert rated.exact_history() == twin.exact_history() != apart
    rebuild_club(rated.id)
    assert rated.exact_history() == twin.exact_history()
    rated.post(f"/players/{anne}/separations")
    assert (rated.exact_history(), start_of(rated, "Anne")) == (apart, 1820)


@pytest.mark.parametrize(("double", "kept"), [("Anne", "Ann"), ("Ann", "Anne")])
def test_a_newcomer_who_turns_out_to_be_rated_already_has_no_start(rated, twin, double, kept):
    rated.play("Ann", "Bob")
    from_roster(rated, Anne=1820)
    rated.play("Anne", "Cy")
    twin.play(kept, "Bob")
    twin.play(kept, "Cy")
    rated.post(f"/players/{rated.player(double)}/merges", into=rated.player(kept))
    assert rated.exact_history() == twin.exact_history()
    assert start_of(rated, kept) is None


def test_a_prize_against_rating_goes_by_the_start(rated):
    from_roster(rated, Ann=1820, Bob=1200)
    cup = rated.cup("Ann", "Bob")
    [table] = cup.next_round()
    cup.paper(1, table, 200, 200)
    cup.do("prizes", prizes=[{"kind": "against_rating"}])
    [award] = cup.read("prizes")["awards"]
    assert [winner["name"] for winner in award["winners"]] == ["Bob"]
