"""A tournament played straight against its rules. Its entrants are "1", "2" and so on."""

from datetime import UTC, datetime

from msgspec.structs import replace

from eventlog.facts import OPERATOR, Entry
from games.rules.equipment import Options
from tournaments.rules import TIE_BREAKS, drafting, entries, results, seating, ties
from tournaments.rules import events as e
from tournaments.rules.history import replay
from tournaments.rules.lifecycle import RULES_VERSION
from tournaments.rules.placings import standings_of
from tournaments.rules.proof import prove

NOON = datetime(2027, 1, 9, 12, tzinfo=UTC)


class Cup:
    """`players` is a number, or one for each division by its name."""

    def __init__(self, players, table_size=4, pairing="swiss", rules_version=RULES_VERSION, **settings):
        self.log = []
        self.state = None
        fields = players if isinstance(players, dict) else {None: players}
        configured = e.TournamentConfigured("Cup", 5, TIE_BREAKS, None, False, tuple(filter(None, fields)))
        self.record(e.TournamentCreated("table", table_size, pairing, "", "", Options(), 7, rules_version))
        self.record(replace(configured, **settings))
        for division, count in fields.items():
            for _ in range(count):
                self.record(e.EntrantAdded(str(len(self.state.entrants) + 1), None, division))

    def record(self, *events):
        for event in events:
            seq = len(self.log) + 1
            self.log.append(Entry(seq, seq, NOON, OPERATOR, event))
            self.state = replay(self.log[-1:], self.state)

    def edit(self, entrant, **changes):
        self.record(*entries.edit(self.state, replace(entries.details_of(self.state, entrant), **changes), str))

    def withdraw(self, *entrants):
        self.record(*(entries.withdraw(self.state, entrant, "", str) for entrant in entrants))

    def draft(self, **asked):
        self.record(drafting.draft(self.state, drafting.NextRound(**asked)))
        return self.state.draft

    def release(self):
        self.record(seating.release(self.state, self.state.draft.number, str))

    def decide(self, *ahead, among=()):
        self.record(ties.decide(self.state, ahead, "Tossed a coin", among))
        if redrawn := drafting.knockout_draft_again(self.state):
            self.record(redrawn)

    def score(self, totals=None, absent=(), number=None):
        """Finish the round. By default a lower number scores more, and so wins. A table with nobody stays open."""
        stage = self.state.stage(number) if number else self.state.current
        for table in stage.tables:
            came = [each for each in table.entrants if each not in absent]
            if not came:
                continue
            scores = [results.PaperScore(each, (totals or {}).get(each, 500 - int(each))) for each in came]
            scores += [results.PaperScore(each, 0, forfeited=True) for each in table.entrants if each in absent]
            self.record(*results.paper_result(self.state, stage.number, table.number, scores, "Corrected"))

    def play(self, totals=None, absent=(), **asked):
        stage = self.draft(**asked)
        self.release()
        self.score(totals, absent)
        return stage

    def qualify_in_order(self):
        """Play one round, and leave the standings in the order of the entrants' numbers."""
        self.play(dict.fromkeys(self.state.entrants, 100))
        count = len(self.state.entrants)
        self.record(*(e.EntrantPointsAdjusted(each, count - int(each) + 1, "Seeded") for each in self.state.entrants))
        return self

    def seat(self, *tables, byes=""):
        """Release an ordinary round with just these seats, such as "12", "34"."""
        seatings = tuple(e.Seating(number, tuple(table)) for number, table in enumerate(tables, 1))
        self.record(e.RoundDrafted(len(self.state.released) + 1, seatings, tuple(byes), final=False))
        self.record(e.RoundReleased(self.state.draft.number))
        return self

    def close(self):
        self.record(e.TournamentClosed())
        self.prove()

    def order(self):
        """Those who have a rank, best first."""
        return "".join(row.entrant for row in standings_of(self.state) if row.ranked)

    def ranks(self):
        return [(row.rank, row.entrant) for row in standings_of(self.state)]

    def row(self, entrant):
        return next(row for row in standings_of(self.state) if row.entrant == entrant)

    def prove(self):
        return prove("cup", self.log, lambda game, version: None)


def seats(stage):
    return [[int(entrant) for entrant in table.entrants] for table in stage.tables]
