"""What a sender may do now. Each answer comes from trying the command, so it cannot drift from the rules."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from eventlog.facts import Actor, Event
from eventlog.refusals import Refusal
from games.rules import commands as c
from games.rules.admission import TERMS, obstacle, seat_of, senders
from games.rules.ending import full_draw
from games.rules.rewinds import check_reach
from games.rules.state import Game
from games.rules.tiles import LIGHTNING, SHORTEST_WORD
from games.rules.turn import RULES, Turn, World

Candidate = tuple[tuple[int, ...], c.Command]  # the seats that it names, and the command
_WHY = "trial"


class _Passed(Exception):
    pass


class _Trial(Turn):
    """A rule makes its refusals before its first event, so a trial stops there."""

    def emit(self, event: Event) -> None:
        raise _Passed

    def passes(self, command: c.Command) -> bool:
        try:
            check_reach(self.game, self.actor, command)
            RULES[type(command)](self, command)
        except _Passed:
            return True
        except Refusal:
            pass
        return False


def actions(game: Game, actor: Actor) -> dict[str, list[int]]:
    """Each variant of a command that can succeed, with the seats that it may name."""
    trial, own = _Trial(game, actor, World(game.entries[0].at, is_word=lambda word: True)), seat_of(game, actor)
    found: dict[str, list[int]] = {}
    for variant in TERMS:
        if actor.kind not in senders(game, variant) or obstacle(game, actor, variant):
            continue
        for seats, command in _trials(game, variant, (own,) if own else tuple(game.numbers)):
            if variant in found and set(seats) <= set(found[variant]):
                continue
            if trial.passes(command):
                found[variant] = sorted({*found.get(variant, ()), *seats})
    return found


def by_name(variants: dict[str, list[int]]) -> dict[str, list[int]]:
    """Merge `busts.pass` and `busts.timeout` into `busts`, and so on."""
    names: dict[str, list[int]] = {}
    for variant, seats in variants.items():
        name = variant.partition(".")[0]
        names[name] = sorted({*names.get(name, ()), *seats})
    return names


def _free_word(game: Game) -> str:
    """A word that nobody has used: one that the tiles make, unless they make none."""
    letters = [tile.letter for tile in game.play.round.board if tile.letter != LIGHTNING]
    used = {call.word for call in game.play.round.calls} | {word for _, word in game.play.round.disqualified}
    made = ("".join(each) for size in range(SHORTEST_WORD, len(letters) + 1) for each in combinations(letters, size))
    return next((word for word in made if word not in used), "Z" * (max(map(len, used), default=SHORTEST_WORD) + 1))


def _trials(game: Game, variant: str, seats: tuple[int, ...]) -> Iterator[Candidate]:
    """Commands of one variant, chosen so that if any can succeed for a seat, one of these does."""
    play = game.play
    target = play.open_call.seat if play.open_call else 0
    called = tuple(call.seat for call in play.round.calls)
    match variant:
        case "calls" | "calls.early" | "calls.tied":
            word, early, tied = _free_word(game), variant == "calls.early", variant == "calls.tied"
            yield from (((seat,), c.CallWord(word, early, tied, seat=seat)) for seat in seats)
        case "ties":
            yield from ((pair, c.RaiseTie(pair)) for pair in pairwise(called))
        case "settlements":
            yield from (((), c.Settle(case.id, case.options[0])) for case in game.cases)
        case "rulings":
            yield from (((), c.Rule(case.id, case.options[0], _WHY)) for case in game.cases)
        case "rewinds":
            yield (), c.Rewind(reason=_WHY)
            if game.previous:
                yield (), c.Rewind(game.previous.version, _WHY)
        case "draws" if not game.online:
            yield (), c.Draw(tiles="A" * full_draw(play))
        case "amendments.tiles":
            yield (), c.Amend(tiles="A" * len(play.round.board))
        case "amendments.order":
            yield (), c.Amend(order=called)
        case "adjustments.pouch":
            yield (), c.Adjust(pouch=0, reason=_WHY)
        case "time-calls":
            yield (), c.CallTime(game.time_called, _WHY)
        case _ if variant in _PLAIN:
            yield (), _PLAIN[variant]
        case _:
            yield from (((seat,), command) for seat in seats for command in _for_seat(game, variant, seat, target))


_PLAIN = {
    command.name: command
    for command in (c.StartTimer(), c.Redraw(), c.Confirm(), c.End(_WHY), c.Pause(_WHY), c.Resume(_WHY), c.Void(_WHY))
}


def _for_seat(game: Game, variant: str, seat: int, target: int) -> Iterator[c.Command]:
    name, _, kind = variant.partition(".")
    match name, kind:
        case "draws", _ if game.online:
            yield c.Draw(seat=seat)
        case "busts", "timeout" | "pass" | "unmakeable" | "penalty" as cause:
            yield c.Bust(cause, _WHY, seat=seat)
        case "scores", _:
            yield c.Score(seat=seat)
        case "acceptances", _:
            yield c.Accept(target, seat=seat)
        case "challenges", _:
            yield c.Challenge(target, seat=seat)
        case "helps", _:
            yield c.Help(refused_by=tuple(other for other in game.play.active if other != seat), seat=seat)
        case "appeals", _:
            yield c.Appeal(seat=seat)
        case "summonses", _:
            yield c.Summon(seat=seat)
        case "amendments", "word" if call := game.play.round.call_of(seat):
            yield c.Amend(word=call.word, seat=seat)
        case "cards", _:
            yield c.RevealCards((0,) * game.play.seats[seat - 1].cards, seat=seat)
        case "forfeits", _:
            yield c.Forfeit(_WHY, seat=seat)
        case "adjustments", "points":
            yield c.Adjust(points=1, reason=_WHY, seat=seat)
        case "adjustments", "cards":
            yield c.Adjust(cards=0, reason=_WHY, seat=seat)
        case "adjustments", "lightning":
            yield c.Adjust(lightning=True, reason=_WHY, seat=seat)
