"""After every command, the events alone give the game's state, read as docs/api.md says."""

import msgspec
import pytest

from examples.read_model import standing, state_of
from games.rules.history import log_of, moments
from games.rules.proof import prove
from games.rules.struck import struck_out
from tests.support.random_games import random_game
from tests.support.table import WORDS


def state_by_the_rules(game):
    totals = game.result.totals if game.result else [None] * 4
    places = game.result.places if game.result else [None] * 4
    seats = [
        (at + 1, f"p{at + 1}", game.points(at + 1), seat.cards, totals[at], places[at])
        for at, seat in enumerate(game.play.seats)
    ]
    return game.phase if game.phase in ("finished", "void") else "running", seats


@pytest.mark.parametrize("seed", range(100, 112))
def test_a_reader_with_no_rules_is_right_after_every_command(seed):
    version = (3, 2, 3, 1, 3)[seed % 5]
    table = random_game(seed, version)
    entries = log_of(table.game)
    log = [(entry.seq, entry.event.type, msgspec.to_builtins(entry.event)) for entry in entries]
    for moment in moments(table.game):
        so_far = log[: moment.version]
        assert state_of(so_far) == state_by_the_rules(moment)
        if version == 3 and any(entry.event.type == "game_rewound" for entry in moment.entries):
            assert {seq for seq, _, _ in so_far} - {seq for seq, _, _ in standing(so_far)} == struck_out(moment)
    prove(entries, WORDS.__contains__, table.seed)
