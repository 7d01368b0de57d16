"""A seeded tournament thick with disputes and decisions, which notes each act of staff as it is made."""

import random
from typing import NamedTuple

from eventlog import store
from games.models import GameRow
from games.selectors.loading import load
from tests.support.tournament import ApiTournament

TILES = "NOSEHRATILCD"
WORDS = {"NOSE": True, "HORSE": True, "TRAIL": True, "NOSHT": False, "TRALC": False}  # whether each is listed


class Act(NamedTuple):
    """`position` is that of its first event. `body` is what was sent, and `route` the last part of where."""

    position: int
    route: str
    body: dict
    role: str


class DisputedCup(ApiTournament):
    def __init__(self, club, seed, steps=45):
        super().__init__(club, players=7, table_size=3, rounds=1)
        self.club, self.luck, self.acts = club, random.Random(seed), []
        self.contested = {}  # by a protest's position, the `seq` of the decision that stood when it was lodged
        self.tables = self.next_round()
        for table in self.tables:
            self._play(table, steps)
        self._end_the_round()
        self._direct()

    def act(self, path, route, role, **body):
        position = store.latest_position(self.club.record.pk) + 1
        answer = getattr(self.club, role).post(f"{path}/{route}", body)
        assert answer.status_code < 500
        if answer.status_code == 201:
            self.acts.append(Act(position, route.split("/")[-1], body, role))
        return answer.status_code == 201

    def _reason(self):
        return f"Reason {len(self.acts)}"

    def _play(self, table, steps):
        for _ in range(steps):
            game = load(GameRow.objects.get(pk=table["game"])).game
            orders = self._orders(game, table["game"]) if self.luck.random() < 0.22 else []
            for route, body in orders + self._moves(game):
                if self.act(f"/games/{table['game']}", route, self.luck.choice(("referee", "director")), **body):
                    break
            if self.acts[-1].route == "protests" and self.acts[-1].position not in self.contested:
                self._note_contested(table["game"], self.acts[-1])

    def _note_contested(self, stream, protest):
        """The latest ruling on that case which the trail does not show struck out, or else the sanction itself."""
        entries = self.club.viewer.get("/audit", game=stream, limit=500).json()["results"]
        against = entries[0]["event"]["data"]["against"]
        rulings = [each for each in entries if each["event"]["type"] == "case_settled" and not each["struck"]]
        seqs = [each["event"]["seq"] for each in rulings if each["case"] == against]
        self.contested[protest.position] = max(seqs, default=against)

    def _moves(self, game):
        """Play, its disputes and their rulings, in the order in which to try them."""
        luck, call = self.luck, game.play.open_call
        moves = [("draws", {"tiles": TILES[: 12 if len(game.play.active) == 3 else 10]})]
        for seat in game.numbers:
            moves += [("calls", {"seat": seat, "word": luck.choice(list(WORDS)), "tied": luck.random() < 0.2})]
            moves += [("appeals", {"seat": seat})] * bool(game.play.rounds and game.play.round.bust_of(seat))
            moves += [("challenges", {"seat": seat, "target": call.seat})] if call else []
        moves += [("scores", {"seat": call.seat})] if call else []
        moves += [("busts", {"seat": luck.choice(game.numbers), "cause": "timeout"})] * (luck.random() < 0.4)
        for case in game.cases:
            ruling = {"case": case.id, "choice": luck.choice(case.options)}
            committee = {"committee": "Kim and Lee"} if case.kind == "protest" and luck.random() < 0.5 else {}
            moves += [("rulings", ruling)] * 2 + [("rulings", ruling | committee | {"reason": self._reason()})] * 2
        return luck.sample(moves, len(moves))

    def _orders(self, game, stream):
        luck = self.luck
        why = {"reason": self._reason()}
        whom = why | {"seat": luck.choice(game.numbers)}
        log = [record.entry() for record in store.read(stream)]
        decided = [each.event.case for each in log if each.event.type == "case_settled"]
        decided += [each.seq for each in log if each.event.type in ("score_adjusted", "player_busted")][-2:]
        orders = [
            ("warnings", whom),
            ("busts", whom | {"cause": "penalty"}),
            ("adjustments", whom | {"points": luck.choice((-20, -5, 10))}),
            ("adjustments", whom | {"cards": luck.randint(0, 2)}),
            ("corrections", whom | {"word": luck.choice(list(WORDS))}),
            ("summonses", {"seat": whom["seat"]}),
            *[("rewinds", why | {"to": luck.choice(log[-14:]).command - 1})] * 2,
            *[("protests", {"seat": whom["seat"], "against": each}) for each in decided[-5:]],
        ]
        return luck.sample(orders, len(orders))

    def _end_the_round(self):
        for table in self.tables:
            path = f"/games/{table['game']}"
            self.act(path, "pauses", "referee", reason=self._reason())
            self.act(path, "resumptions", "referee", reason=self._reason())
            self.act(path, "voidings", "referee", reason=self._reason())
        replayed, *on_paper = self.luck.sample(self.tables, len(self.tables))
        self.act(self.path, f"rounds/1/tables/{replayed['number']}/replays", "director")
        [again] = [each for each in self.read("rounds")[0]["tables"] if each["number"] == replayed["number"]]
        path = f"/games/{again['game']}"
        for seat in range(2, len(again["entrants"]) + 1):
            self.act(path, "forfeits", "referee", seat=seat, reason=self._reason())
        self.act(path, "confirmations", "referee")
        self.act(path, "adjustments", "referee", seat=1, points=5, reason=self._reason())
        for table in on_paper:
            for totals in ((self.luck.randint(1, 9) * 10, 5, 0), (100, 100, 0)):
                scores = [
                    {"entrant": each, "total": total} for each, total in zip(table["entrants"], totals, strict=False)
                ]
                route = f"rounds/1/tables/{table['number']}/results"
                self.act(self.path, route, "director", scores=scores, reason=self._reason())
        self.level = on_paper[0]["entrants"][:2]

    def _direct(self):
        self.act(self.path, "tie-decisions", "director", ahead=self.level[1:], reason=self._reason())
        fined, granted, sent_off, gone = self.luck.sample(self.entrants, 4)
        self.act(self.path, "adjustments", "director", entrant=fined, points=-2, reason=self._reason())
        self.act(self.path, "adjustments", "director", entrant=granted, points=1, reason=self._reason())
        self.act(self.path, "withdrawals", "director", entrant=gone, reason=self._reason())
        for route in ("disqualifications", "reinstatements"):
            self.act(self.path, route, "director", entrant=sent_off, reason=self._reason())
        self.act(self.path, "closings", "director")
        self._protest_after_the_close()
        self.act(self.path, "reopenings", "director", reason=self._reason())

    def _protest_after_the_close(self):
        penalty = next(act for act in self.acts if act.body.get("entrant") and act.body.get("points", 0) < 0)
        [(_, record)] = store.feed(self.club.record.pk, penalty.position - 1, 1)
        for choice in ("stands", "reversed"):
            assert self.act(self.path, "protests", "referee", against=record.seq, entrant=penalty.body["entrant"])
            ruling = {"choice": choice, "reason": self._reason(), "committee": "Kim and Lee"}
            assert self.act(self.path, f"protests/{self.read('protests')[-1]['id']}/rulings", "director", **ruling)
