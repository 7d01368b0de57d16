"""Each check passes on a sound club, and fails once the fault that it is for is put in."""

from copy import deepcopy

import pytest

from eventlog.chain import BadEvent
from results.prizes.models import PrizeList
from tests.seams import checks
from tests.seams.club import Club
from tests.support.tournament import ApiTournament


@pytest.fixture
def run(club):
    """A closed cut to 4, where one player does not come to a semi-final, and so is last."""
    cup = ApiTournament(club, players=4, table_size=2)
    for table in cup.next_round():
        cup.paper(1, table, 300 + table["number"], 100)
    played, walkover = cup.next_round(cut=4)
    cup.paper(2, played, 300, 100)
    came, absent = walkover["entrants"]
    scores = [{"entrant": came, "total": 500}, {"entrant": absent, "total": 0, "forfeited": True}]
    cup.do(f"rounds/2/tables/{walkover['number']}/results", scores=scores)
    cup.do("prizes", prizes=[{}, {"kind": "highest_game"}], several=False)
    cup.do("closings")
    run = Club(club)
    run.cups.append(cup.id)
    run.send(f"/seasons/{run.season}/settings", tournaments=run.cups)
    return run


def spoilt(view, spoil):
    view = deepcopy(view)
    spoil(view, *view.cups.values())
    return view


def test_the_checks_of_every_step_can_fail(run):
    def two_rows(view, cup):
        view.seasons[0].append(view.seasons[0][0])

    def two_prizes(view, cup):
        cup.prizes["awards"][1]["winners"] = cup.prizes["awards"][0]["winners"]

    def prize_for_a_walkover(view, cup):
        cup.prizes["awards"][1]["winners"][0]["game"] = cup.rounds[1]["tables"][1]["game"]

    def no_show_first(view, cup):
        cup.standings[-1]["rank"] = 1

    view = run.view()
    for check, spoil in zip(checks.ALWAYS, (two_rows, two_prizes, prize_for_a_walkover, no_show_first), strict=True):
        check(view)
        with pytest.raises(AssertionError):
            check(spoilt(view, spoil))


def test_the_checks_of_what_a_step_may_change_can_fail(run):
    def other_rank(view, cup):
        cup.standings[0]["rank"] += 1

    def other_rating(view, cup):
        view.ratings[0]["rating"] += 1

    def other_season(view, cup):
        view.seasons[0][0]["points"] += 1

    view = run.view()
    for check, spoil in (
        (checks.no_other_tournament_changes, other_rank),
        (checks.signed_standings_stay, other_rank),
        (checks.no_result_changes, other_rank),
        (checks.no_result_changes, other_rating),
        (checks.no_result_changes, other_season),
        (checks.an_erasure_keeps_the_past, other_rating),
        (checks.a_refusal_changes_nothing, other_rating),
    ):
        check(view, deepcopy(view), None)
        with pytest.raises(AssertionError):
            check(view, spoilt(view, spoil), None)
    with pytest.raises(AssertionError):
        checks.the_order_of_typing_changes_no_rating(view.ratings, spoilt(view, other_rating).ratings)


def test_the_checks_at_the_end_can_fail(run, monkeypatch):
    checks.a_rebuild_changes_nothing(run)
    checks.the_log_and_the_exports_verify(run)
    PrizeList.objects.update(several=True)
    with pytest.raises(AssertionError):
        checks.a_rebuild_changes_nothing(run)
    monkeypatch.setattr("tournaments.stream.result_to_sign", lambda state, games: {})
    with pytest.raises(BadEvent):
        checks.the_log_and_the_exports_verify(run)
