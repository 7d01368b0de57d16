"""Seeded games on the pure rules, in which far more goes wrong, and is put right, than at any real table."""

import random
from collections import defaultdict
from contextlib import suppress

from eventlog.facts import SERVER
from eventlog.refusals import Refusal
from games.rules import commands as c
from games.rules.equipment import UNOFFICIAL_SET, TileSet
from games.rules.events import CaseSettled, GameRewound
from games.rules.history import log_of, moments
from games.rules.totals import AllowTotals, EnterTotals
from tests.support.candidates import WHY, candidates
from tests.support.table import KEEPER, REFEREE, Table, seat

ONWARD = ("draws", "calls", "scores", "acceptances", "cards", "confirmations", "resumptions", "busts.unmakeable")
WEIGHTS = dict.fromkeys(ONWARD, 30) | {"rulings": 60, "appeals": 25, "challenges": 12, "busts.timeout": 6}
WEIGHTS |= {"corrections": 6, "protests": 5, "rewinds": 3, "totals": 20, "forfeits": 1.5, "calls.tied": 3}
WEIGHTS |= {"voidings": 0.04, "endings": 0.5, "time-calls": 0.1, "pauses": 0.2, "adjustments.pouch": 0.2}
SMALL_BOX = TileSet("NOSEHRATILK2" * 2 + "*", UNOFFICIAL_SET.cards)  # so that a correction can empty the pouch


def _commands(game, luck):
    yield from candidates(game, luck)
    totals = tuple(luck.randint(0, 300) for _ in game.numbers)
    yield EnterTotals(seat=1, totals=totals, cards=tuple(total % 4 for total in totals), witness=2)
    yield from (c.Rule(case.id, "reversed", WHY) for case in game.protests for _ in range(3))
    rewinds = [moment for moment in moments(game) if any(isinstance(e.event, GameRewound) for e in moment.entries)]
    yield from (c.Rewind(moment.previous.version, WHY) for moment in rewinds[:3])


def _move(table, luck):
    """Send one command that succeeds, if any does."""
    by_variant = defaultdict(list)
    for command in _commands(table.game, luck):
        with suppress(Refusal):
            by_variant[command.variant].append(command)
    senders = [REFEREE, *(map(seat, table.game.numbers) if table.game.online else [KEEPER])]
    for variant in sorted(by_variant, key=lambda variant: luck.expovariate(WEIGHTS.get(variant, 1))):
        tries = [(command, actor) for command in by_variant[variant] for actor in senders]
        for command, actor in luck.sample(tries, len(tries)):
            with suppress(Refusal):
                return table.send(command, actor)
    return table


def random_game(seed, rules_version=3, moves=110):
    """Every fourth is online, and time then ends it. A table's game may be left at any point."""
    luck = random.Random(seed)
    mode = "online" if seed % 4 == 0 else "table"
    box = luck.choice([UNOFFICIAL_SET, SMALL_BOX])
    options = {"judge": luck.choice(["referee", "dictionary"]), "official": luck.random() < 0.5}
    table = Table(luck.randint(2, 4), mode, box, rules_version, **options)
    if mode == "table" and seed % 5 == 0:
        table.send(AllowTotals(), SERVER)
    for _ in range(moves):
        if table.game.voided or (table.game.phase == "finished" and luck.random() < 0.08):
            break
        _move(table, luck).wait(luck.choice([0, 0, 0, 1, 16]))
    if mode == "online":
        _finish_online(table)
    return table


def _finish_online(table):
    if table.game.paused:
        table.referee(c.Resume(WHY))
    table.wait(24 * 3600)


def happenings(game):
    """The kinds of thing that a game holds, so that a test can tell what its seeds reach."""
    log = log_of(game)
    found = {entry.event.type for entry in log} | {f"{game.setup.mode} {game.phase}"}
    for entry in log:
        match entry.event:
            case CaseSettled(case, "protest", choice=choice):
                lodged = log[case - 1].event
                subject = lodged.sanction or ("ruling" if lodged.against else "result")
                found.add(f"{subject} {choice}")
            case CaseSettled(kind=kind, choice=choice):
                found.add(f"{kind} {choice}")
            case GameRewound(to) if any(isinstance(each.event, GameRewound) for each in log[to : entry.seq - 1]):
                found.add("rewind past a rewind")
        if getattr(entry.event, "restores", None):
            found.add("rewind taken back")
    return found
