"""Seeded games thick with disputes. Whatever happens, each case opens, and no verdict is lost."""

import os
import random
from contextlib import suppress

import pytest

from eventlog import store, streams
from eventlog.refusals import Refusal
from games import services
from games.models import GameRow
from games.rules import commands as c
from games.rules import decide
from games.rules.protests import Protest
from games.selectors.loading import load

TILES = "NOSEHRATILCD"
WORDS = ("NOSE", "HORSE", "TRAIL", "CHILD", "NOSHT", "TRALC")


def candidates(game, luck):
    yield c.Draw(tiles=TILES)
    yield c.Rewind(game.version - luck.randint(1, 12), "Again")
    for seat in game.numbers:
        yield c.CallWord(luck.choice(WORDS), tied=luck.random() < 0.2, seat=seat)
        yield from (c.Bust("timeout", seat=seat), c.Score(seat=seat))
        yield from [c.Appeal(seat=seat)] * 3
        yield from (c.Challenge(target, seat=seat) for target in game.numbers)
    yield from (Protest(luck.randint(2, game.version + 2)) for _ in range(3))
    slip = luck.choice(
        [{"word": luck.choice(WORDS), "seat": luck.randint(1, 4)}, {"order": game.play.round.callers[::-1]}]
    )
    yield c.Correct(reason="A slip", **slip)
    for case in game.cases:
        yield from (c.Rule(case.id, luck.choice(case.options), "Why") for _ in range(3))


@pytest.mark.parametrize("seed", range(int(os.environ.get("DISPUTED_GAMES", "2"))))
def test_every_case_has_its_page_and_a_verdict_lasts_until_a_referee_changes_it(club, seed):
    luck = random.Random(seed)
    created = club.game("Sue", "Bob", "Ana", "Kit", rules={"judge": ("referee", "dictionary")[seed % 2]})
    row = GameRow.objects.get(pk=created.id)
    referee = club.people["referee"].actor
    for _ in range(90):
        loaded = load(row)
        possible = []
        for command in candidates(loaded.game, luck):
            with suppress(Refusal):
                decide(loaded.game, referee, command, loaded.world(store.now()))
                possible.append(command)
        if not possible:
            break
        command = luck.choice(possible)
        before = loaded.game.play.round
        after = services.execute(row, referee, command).after.game.play.round
        if getattr(command, "choice", "") == "lifted":
            assert {(each.seat, each.word) for each in before.verdicts} == {
                (each.seat, each.word) for each in after.verdicts
            }
            assert len(set(before.verdicts) - set(after.verdicts)) <= 1
        ruled = [verdict for call in after.calls if call.points and (verdict := after.verdict_on(call))]
        assert all(map(after.is_valid, ruled))

    pages = club.signed_in("referee")
    cases = club.referee.get("/cases", open="false").json()["results"] + club.referee.get("/cases").json()["results"]
    assert len(cases) > 5
    for case in cases:
        assert pages.get(f"{created.path}/cases/{case['id']}").status_code == 200
        assert (
            pages.get("/desk", {"case": f"{row.pk}.{case['id']}", "last": f"{row.pk}.{case['id']}"}).status_code == 200
        )
    assert streams.verify_club(club.record.pk)
