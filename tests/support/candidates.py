"""Commands to try on a game, for tests that play at random."""

from itertools import combinations

from games.rules import commands as c
from games.rules import events as e
from games.rules.backlogs import Report, WaitingRound
from games.rules.beginnings import Begin
from games.rules.conduct import Warn
from games.rules.events import CaseSettled
from games.rules.history import log_of
from games.rules.protests import Protest
from tests.support.table import WORDS

WHY = "because"
SANCTIONS = e.PenaltyGiven | e.PlayerBusted | e.PlayerForfeited | e.ScoreAdjusted | e.CardsAdjusted | e.LightningMoved


def candidates(game, luck):
    """Commands for every seat, sensible or not. They are written without a look at how `actions` finds its own."""
    play, letters = game.play, [tile.letter for tile in game.play.round.board if tile.letter != "*"]
    words = ["".join(luck.sample(letters, size)) for size in (3, 4, 5, 6, 7, 8, 9) if size <= len(letters)]
    words = [*words, "NO", "Q" * luck.randint(3, 30), *sorted(WORDS)[:2], *(call.word for call in play.round.calls)]
    seats = range(len(play.seats) + 2)
    decided = {entry.event.case for entry in log_of(game) if isinstance(entry.event, CaseSettled)}
    decided |= {entry.seq for entry in log_of(game) if isinstance(entry.event, SANCTIONS)}
    for size in (10, 12):
        tiles = luck.choices(["N", "O", "S", "E", "H", "R", "A", "T", "K2", "Z3"], k=size)
        for typed in ("".join(tiles), "".join(tiles[1:]) + "*"):
            yield from (c.Draw(tiles=typed), c.Amend(tiles=typed))
    for number in seats:
        yield from (kind(seat=number) for kind in (c.Score, c.Appeal, c.Summon, Protest))
        yield Warn(WHY, seat=number)
        yield from (Protest(case, seat=number) for case in decided)
        if game.online:
            yield c.Draw(seat=number)
        for word in words:
            yield from (c.CallWord(word, seat=number, **mark) for mark in ({}, {"early": True}, {"tied": True}))
            yield from (c.Amend(word=word, seat=number), c.Help(word, seat=number))
        yield from (c.Bust(cause, WHY, seat=number) for cause in ("pass", "timeout", "unmakeable", "penalty"))
        for other in seats:
            yield from (c.Challenge(other, seat=number), c.Accept(other, seat=number))
            yield c.Help(refused_by=(other,), seat=number)
        held = play.seats[(number - 1) % len(play.seats)].cards
        yield c.RevealCards((5,) * max(held - 1, 0), counted=True, seat=number)
        yield from (c.RevealCards((value,) * count, seat=number) for value in (5, 21) for count in (held, held + 1))
        yield c.Forfeit(WHY, seat=number)
        for change in ({"points": -10}, {"cards": luck.randint(1, 30)}, {"cards": 0}, {"lightning": True}):
            yield c.Adjust(reason=WHY, seat=number, **change)
    for size in (2, 3, 4):
        for group in combinations(game.numbers, size):
            yield from (c.RaiseTie(group), c.Amend(order=group[::-1]))
    yield from corrections(game, luck)
    for case in game.cases:
        for choice in (*case.options, "maybe"):
            yield from (c.Rule(case.id, choice, WHY), c.Settle(case.id, choice))
        yield c.Rule(case.id, "reversed", WHY, points=(0, luck.randint(-20, 20)))
    waiting = (WaitingRound(game.entries[0].at, "NOSEHRATIL", ()),)
    yield from (Begin(), Begin(withdrawn=True), Report(waiting), Report())
    yield from (Report(waiting, case.id, choice) for case in game.cases for choice in (case.options[0], "maybe"))
    yield from (c.Summon(), c.StartTimer(), c.Redraw(), c.Confirm(), c.Rewind(reason=WHY), c.Rule(1, "valid", WHY))
    yield from (
        c.Rewind(to, WHY) for to in (1, luck.randint(0, game.version + 1), *range(game.version - 9, game.version))
    )
    yield from (kind(reason=WHY) for kind in (c.End, c.Pause, c.Resume, c.Void, c.CallTime))
    yield from (c.CallTime(True, WHY), c.Adjust(pouch=luck.randint(0, 90), reason=WHY), c.Adjust(pouch=91, reason=WHY))


def corrections(game, luck):
    yield c.Correct(words=(), reason=WHY)
    for played in luck.sample(game.play.rounds, min(len(game.play.rounds), 1)):
        letters = [tile.letter for tile in played.board if tile.letter != "*"]
        words = tuple(c.SeatWord(call.seat, "".join(luck.sample(letters, 5))) for call in played.calls[:1])
        tiles = "".join(letter + luck.choice(["", "1"]) for letter in letters).ljust(len(played.board), "*")
        for slip in ({"words": words}, {"tiles": tiles}, {"order": played.callers[::-1]}):
            yield c.Correct(of_round=played.number, reason=WHY, **slip)
