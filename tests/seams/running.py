"""One run of the state machine. A seed always gives the same steps, ids and pairings."""

from random import Random
from types import SimpleNamespace
from unittest.mock import patch
from uuid import UUID

from tests.seams import checks
from tests.seams.club import Club
from tests.seams.steps import STEPS, Turn, close, open_the_club


def run(api_club, seed, length):
    """A failure tells the story that led to it."""
    ids = Random(f"ids {seed}")
    seeded = SimpleNamespace(uuid4=lambda: UUID(int=ids.getrandbits(128), version=4), randbits=ids.getrandbits)
    with patch("clubs.models.uuid", seeded), patch("tournaments.services.lifecycle.secrets", seeded):
        club = Club(api_club)
        try:
            _run(club, Random(seed), length)
        except Exception as error:
            error.add_note(f"Seed {seed}:\n{club.told()}")
            raise


def _run(club, dice, length):
    open_the_club(club, dice)
    view = club.view()
    for step in dice.choices(STEPS, [step.weight for step in STEPS], k=length):
        cups = list(view.cups.values())
        [cup] = dice.choices(cups, [1 if cup.is_over else 4 for cup in cups])
        view = _take(step.take, step.promise, Turn(club, view, cup, dice))
    checks.a_rebuild_changes_nothing(club)
    for cup in club.cups:
        if not view.cups[cup].closed:
            view = _take(close, checks.no_other_tournament_changes, Turn(club, view, view.cups[cup], dice))
    checks.a_rebuild_changes_nothing(club)
    checks.the_log_and_the_exports_verify(club)


def _take(take, promise, turn):
    club = turn.club
    club.story.append(take.__name__.replace("_", " "))
    requests = club.accepted
    take(turn)
    after = club.view()
    if club.accepted == requests:
        promise = checks.a_refusal_changes_nothing
    promise(turn.view, after, turn.cup.id)
    for check in checks.ALWAYS:
        check(after)
    return after
