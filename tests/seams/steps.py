"""What happens in a club. Each step makes its own choices, and the rules may refuse it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import count
from random import Random

from django.db import transaction

from tests.seams import checks
from tests.seams.club import Club, CupView, View

NAMES = "Ann Bob Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou".split()  # noqa: SIM905 - shorter than a list
GROUPS = ("Hill", "Vale", "Oak", "")
TOTALS = (100, 200, 200, 300)  # few, so that ties are common
MOST_CUPS = 3
REASON = "Asked for at the desk"


@dataclass
class Turn:
    """`view` is the club before the step, and `cup` the tournament that it is about."""

    club: Club
    view: View
    cup: CupView
    dice: Random

    def do(self, route, **body):
        return self.club.send(f"{self.cup.path}/{route}", **body)

    def look_again(self):
        self.cup = self.club.cup(self.cup.id)

    def entrant(self, **wanted):
        """One who is as wanted, if there is any."""
        fitting = [each for each in self.cup.entrants if wanted.items() <= each.items()]
        return self.dice.choice(fitting or self.cup.entrants)["id"]

    def player(self):
        return self.dice.choice(self.view.players)["id"]

    def new_name(self, stem):
        return f"{stem} {len(self.club.story)}"


@dataclass(frozen=True)
class Step:
    """`promise` is the check of what it may change."""

    take: Callable
    weight: int
    promise: Callable


STEPS = []


def step(weight, promise):
    def register(take):
        STEPS.append(Step(take, weight, promise))
        return take

    return register


in_one_cup = partial(step, promise=checks.no_other_tournament_changes)
of_people = partial(step, promise=checks.signed_standings_stay)
harmless = partial(step, promise=checks.no_result_changes)


def open_the_club(club, dice):
    for name in NAMES:
        club.labels[club.send("/players", name=name, group=dice.choice(GROUPS))["id"]] = name
    _new_cup(club, dice)


def _new_cup(club, dice):
    divisions = dice.choice([[], [], ["A", "B"]])
    settings = {"table_size": dice.choice([2, 2, 2, 3, 4]), "pairing": dice.choice(["swiss", "swiss", "mix"])}
    cup = club.send("/tournaments", name="Cup", rounds=4, team_size=2, divisions=divisions, **settings)["id"]
    path = f"/tournaments/{cup}"
    _keep(club, cup)
    club.send(f"/seasons/{club.season}/settings", tournaments=club.cups)
    players = [each["id"] for each in club.rows("/players") if not each["erased"]]
    chosen = dice.sample(players, min(len(players), dice.randint(5, 7) + 2 * len(divisions)))
    for at, player in enumerate(chosen):
        club.send(f"{path}/entrants", player=player, division=divisions[at % 2] if divisions else None)
    club.send(f"{path}/categories", name="Juniors", entrants=chosen[::2])
    prizes = [{"place": place} for place in (1, 2, 3)] + [{"kind": "best_word"}, {"kind": "highest_game"}]
    prizes += [{"category": "Juniors"}, *({"kind": "highest_game", "division": each} for each in divisions[:1])]
    dice.shuffle(prizes)
    club.send(f"{path}/prizes", prizes=[*prizes, {"kind": "against_rating"}], several=dice.random() < 0.5)


def _keep(club, cup):
    club.cups.append(cup)
    club.labels[cup] = f"cup-{len(club.cups)}"


@step(2, checks.no_tournament_changes)
def start_a_tournament(turn):
    if len(turn.club.cups) < MOST_CUPS:
        _new_cup(turn.club, turn.dice)


@harmless(2)
def copy_a_tournament(turn):
    if len(turn.club.cups) < MOST_CUPS:
        _keep(turn.club, turn.do("copies", name="Copy", seasons=[turn.club.season])["id"])


# Who is there


@in_one_cup(3)
def enter_late(turn):
    division = turn.dice.choice(turn.cup.settings["divisions"] or [None])
    if turn.dice.random() < 0.5:
        turn.do("entrants", player=turn.player(), division=division)
    elif entered := turn.do("entrants", name=turn.new_name("Late"), group=turn.dice.choice(GROUPS), division=division):
        turn.club.labels[entered["id"]] = entered["name"]


@in_one_cup(1)
def remove_an_entrant(turn):
    if len(turn.cup.entrants) > 3:
        turn.do("removals", entrant=turn.entrant())


@in_one_cup(1)
def change_division(turn):
    if divisions := turn.cup.settings["divisions"]:
        turn.do("edits", entrant=turn.entrant(), division=turn.dice.choice(divisions))


@in_one_cup(4)
def withdraw(turn):
    turn.do("withdrawals", entrant=turn.entrant(active=True))


@in_one_cup(2)
def come_back(turn):
    turn.do("returns", entrant=turn.entrant(active=False))


@in_one_cup(2)
def say_which_rounds_are_missed(turn):
    turn.do("edits", entrant=turn.entrant(), absent_rounds=[len(turn.cup.released) + turn.dice.randint(1, 2)])


@in_one_cup(2)
def disqualify(turn):
    turn.do("disqualifications", entrant=turn.entrant(), reason=REASON, unrate=turn.dice.random() < 0.5)


@in_one_cup(1)
def reinstate(turn):
    turn.do("reinstatements", entrant=turn.entrant(disqualified=True), reason=REASON)


@in_one_cup(1)
def give_a_penalty(turn):
    turn.do("adjustments", entrant=turn.entrant(), points=turn.dice.choice([-3, 3]), reason=REASON)


@of_people(4)
def merge(turn):
    _merge(turn)


def _merge(turn):
    """The double, if it is allowed. Those who have sat at few tables are likeliest to be."""
    seats = [entrant for _, table in turn.cup.tables() for entrant in table["entrants"]]
    double = min((turn.entrant() for _ in range(3)), key=seats.count)
    kept = turn.entrant() if turn.dice.random() < 0.8 else turn.player()
    if turn.dice.random() < 0.5:
        double, kept = kept, double
    remaining = turn.club.send(f"/players/{double}/merges", into=kept)
    if remaining:
        turn.club.merges[double] = remaining["id"]
    return remaining and double


def _separate(turn, double):
    separate = turn.club.send(f"/players/{double}/separations")
    if separate:
        del turn.club.merges[double]
    return separate


@of_people(1)
def take_back_a_merge(turn):
    if doubles := list(turn.club.merges):
        _separate(turn, turn.dice.choice(doubles))


@step(1, checks.an_erasure_keeps_the_past)
def erase(turn):
    turn.club.send(f"/players/{turn.view.person(turn.entrant())}/erasures")


# Play


def _scores(dice, entrants):
    """Now and then with a no-show, or with someone who gave up part way."""
    scores = [{"entrant": entrant, "total": dice.choice(TOTALS)} for entrant in entrants]
    luck = dice.random()
    if luck < 0.25:
        dice.choice(scores).update(total=0, forfeited=True)
    elif luck < 0.3:
        dice.choice(scores).update(forfeited=True)
    if luck < 0.15 and len(scores) == 2:
        scores = [score | {"total": 0} for score in scores]
    return scores


def _results_route(stage, table):
    return f"rounds/{stage['number']}/tables/{table['number']}/results"


def _play_on_the_pad(turn, table):
    seats = turn.dice.sample(range(1, len(table["entrants"]) + 1), 2)
    game = f"/games/{table['game']}"
    if not turn.club.send(f"{game}/draws", tiles="NOSEHRATIL" if len(table["entrants"]) == 2 else "NOSEHRATILDU"):
        return None
    for seat, word in zip(seats, turn.dice.sample(["NOSE", "HORSE", "SHORTEN"], 2), strict=True):
        turn.club.send(f"{game}/calls", seat=seat, word=word)
    for seat in seats:
        turn.club.send(f"{game}/scores", seat=seat)
    turn.club.send(f"{game}/endings", reason=REASON)
    return turn.club.send(f"{game}/confirmations")


def _finish_the_round(turn):
    for stage, table in turn.cup.awaited():
        luck = turn.dice.random()
        if luck < 0.1:
            turn.club.send(f"/games/{table['game']}/voidings", reason="Nobody came")
        elif luck > 0.25 or not _play_on_the_pad(turn, table):
            turn.do(_results_route(stage, table), scores=_scores(turn.dice, table["entrants"]), reason=REASON)


def _draft(turn):
    played = turn.cup.released
    asked = {}
    if any(stage["cut"] or stage["final"] for stage in played):
        asked = {"third_place": True}
    elif turn.dice.random() < len(played) / 2:
        asked = turn.dice.choice([{"final": True}, {"cut": 3}, {"cut": 4}, {"cut": 4}, {"cut": 4}, {"cut": 5}])
    drafted = turn.do("rounds", **asked) or turn.do("rounds")
    if drafted:
        turn.look_again()
        checks.a_new_draft_seats_each_person_who_is_there_once(turn.cup)


def _release(turn):
    """Ties are decided first, and a draft that is refused is drawn again."""
    for _ in range(3):
        if not turn.cup.draft:
            return
        if turn.do(f"rounds/{turn.cup.draft['number']}/release"):
            turn.look_again()
            return
        for tie in turn.cup.draft["ties"]:
            turn.do("tie-decisions", ahead=turn.dice.sample(tie["entrants"], tie["places"]), reason=REASON)
        if not turn.cup.draft["ties"]:
            _draft(turn)
        turn.look_again()


@in_one_cup(20)
def play_a_round(turn):
    if turn.cup.is_over:
        return
    _finish_the_round(turn)
    if not turn.cup.draft:
        _draft(turn)
    _release(turn)
    if turn.dice.random() < 0.7:
        _finish_the_round(turn)


@in_one_cup(3)
def draft_a_round(turn):
    _finish_the_round(turn)
    _draft(turn)


@in_one_cup(2)
def change_two_seats(turn):
    tables = turn.cup.rounds[-1]["tables"] if turn.cup.rounds else []
    if len(tables) > 1:
        one, other = turn.dice.sample(tables, 2)
        moves = [
            {"entrant": here["entrants"][0], "table": there["number"]} for here, there in ((one, other), (other, one))
        ]
        turn.do(f"rounds/{turn.cup.rounds[-1]['number']}/moves", moves=moves)


@in_one_cup(4)
def correct_a_result(turn):
    if tables := turn.cup.tables():
        stage, table = turn.dice.choice(tables)
        turn.do(_results_route(stage, table), scores=_scores(turn.dice, table["entrants"]), reason=REASON)


@in_one_cup(2)
def close_or_reopen(turn):
    if turn.cup.closed:
        turn.do("reopenings", reason=REASON)
    elif turn.cup.released:
        close(turn)


def close(turn):
    _finish_the_round(turn)
    return turn.do("closings")


def _dated_game(turn):
    """Each on a day of its own, since only the order of typing can part two games of one day."""
    days = (date(2020, 1, 1) + timedelta(turn.dice.randrange(1000)) for _ in count())
    day = next(day for day in days if day not in turn.club.days_used)
    turn.club.days_used.add(day)
    players = turn.dice.sample([each["id"] for each in turn.view.players if not each["erased"]], 2)
    scores = [{"player": player, "total": turn.dice.choice(TOTALS)} for player in players]

    def type_it():
        if game := turn.club.send("/paper-games", played_on=day.isoformat(), scores=scores):
            turn.club.send(f"/games/{game['id']}/rated-marks", rated=True)

    return type_it


@step(2, checks.signed_standings_stay)
def type_the_paperwork_in_two_orders(turn):
    """Dated casual games, and every result that any tournament awaits. The first order is rolled back."""
    papers = [_dated_game(turn) for _ in range(3)]
    for cup in turn.view.cups.values():
        for stage, table in cup.awaited():
            scores = _scores(turn.dice, table["entrants"])
            papers.append(partial(turn.club.send, f"{cup.path}/{_results_route(stage, table)}", scores=scores))
    with transaction.atomic():
        for type_it in papers:
            type_it()
        one_way = turn.club.ratings()
        transaction.set_rollback(True)
    turn.club.story.append("  and instead:")
    for type_it in reversed(papers):
        type_it()
    checks.the_order_of_typing_changes_no_rating(one_way, turn.club.ratings())


# Renames


@harmless(2)
def rename_a_player(turn):
    turn.club.send(f"/players/{turn.player()}/renames", name=turn.new_name(turn.dice.choice(NAMES)))


@harmless(3)
def rename_a_tournament_and_its_divisions(turn):
    divisions = [
        turn.new_name(name[0]) if turn.dice.random() < 0.7 else name for name in turn.cup.settings["divisions"]
    ]
    turn.do("settings", name=turn.new_name("Cup"), divisions=divisions)


@harmless(1)
def reverse_the_divisions(turn):
    turn.do("settings", divisions=turn.cup.settings["divisions"][::-1])


# Decisions that are taken back at once


@harmless(2)
def disqualify_and_reinstate(turn):
    entrant = turn.entrant()
    if turn.do("disqualifications", entrant=entrant, reason=REASON, unrate=turn.dice.random() < 0.5):
        assert turn.do("reinstatements", entrant=entrant, reason=REASON)


@harmless(1)
def withdraw_and_come_back(turn):
    entrant = turn.entrant(active=True)
    if turn.do("withdrawals", entrant=entrant):
        assert turn.do("returns", entrant=entrant)


@harmless(3)
def merge_and_take_it_back(turn):
    if double := _merge(turn):
        assert _separate(turn, double)


@harmless(1)
def give_a_penalty_and_take_it_back(turn):
    entrant = turn.entrant()
    if turn.do("adjustments", entrant=entrant, points=-3, reason=REASON):
        assert turn.do("adjustments", entrant=entrant, points=3, reason=REASON)


@harmless(2)
def correct_a_result_and_put_it_back(turn):
    if on_paper := [(stage, table) for stage, table in turn.cup.tables() if table["scores"] and not table["head"]]:
        stage, table = turn.dice.choice(on_paper)
        was = [{field: each[field] for field in ("entrant", "total", "forfeited")} for each in table["scores"]]
        if turn.do(_results_route(stage, table), scores=_scores(turn.dice, table["entrants"]), reason=REASON):
            assert turn.do(_results_route(stage, table), scores=was, reason=REASON)


@harmless(1)
def release_a_round_and_take_it_back(turn):
    if turn.cup.draft and turn.do(f"rounds/{turn.cup.draft['number']}/release"):
        assert turn.do(f"rounds/{turn.cup.draft['number']}/recalls")


@harmless(1)
def close_and_reopen(turn):
    if turn.do("closings"):
        assert turn.do("reopenings", reason=REASON)


@harmless(1)
def unrate_a_tournament_and_rate_it_again(turn):
    assert turn.do("rated-marks", rated=False)
    assert turn.do("rated-marks", rated=True)
