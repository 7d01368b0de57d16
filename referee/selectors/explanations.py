"""What a decision's own sentence leaves out: what it was about, its grounds, and what it changed."""

from collections.abc import Sequence

from clubs.sentences import Name, phrase
from eventlog.facts import Entry, Event
from games.rules import Game
from games.rules import events as e
from games.rules.dockets import Docket
from games.rules.history import log_of
from games.rules.protests import ProtestLodged
from games.rules.restatements import PlayRestated
from games.rules.reversals import RulingReversed
from games.rules.sanctions import ForfeitLifted, kind_of_sanction
from games.rules.verdicts import VerdictApplied
from games.sentences import decision

EFFECTS = (
    e.CaseSettled,
    VerdictApplied,
    e.PlayerBusted,
    e.WordScored,
    e.ScoreAdjusted,
    e.GameRewound,
    e.RoundCorrected,
    PlayRestated,
    ForfeitLifted,
    e.GameEnded,
    e.GameContinued,
    e.ResultRevised,
)
_WITHOUT_A_REASON: dict[e.Decider, str] = {
    "referee": "No reason was given",
    "dictionary": "The word list decided",
    "players": "The players agreed",
    "opponents": "The opponents decided",
    "clock": "No ruling came in time",
}


def reason_of(event: Event) -> str:
    return getattr(event, "reason", "") or getattr(event, "note", "")


def verdict_of_the_list(event: Event) -> str:
    if not isinstance(event, e.CaseSettled) or event.listed is None:
        return ""
    return "In the word list" if event.listed else "Not in the word list"


def grounds_of(event: Event, docket: Docket | None) -> str:
    """The Why of a ruling that nobody typed. It is empty only where a reason was."""
    if not isinstance(event, e.CaseSettled):
        return ""
    if verdict := verdict_of_the_list(event):
        return verdict
    contested = docket.contested.event if docket and docket.contested else None
    if isinstance(contested, e.CaseSettled) and (verdict := verdict_of_the_list(contested)):
        return f"{contested.word} is {verdict.lower()}"
    return "" if event.reason else _WITHOUT_A_REASON[event.by]


def needs_docket(event: Event) -> bool:
    """A challenge's ruling and a tie's tell their own story, so the commonest rows fold no game."""
    if isinstance(event, e.CaseSettled):
        return event.kind not in ("challenge", "tie")
    return isinstance(event, e.BustAppealed | ProtestLodged | RulingReversed)


def subject_of(event: Event, game: Game | None, docket: Docket | None, name: Name) -> str:
    """Who brought the case, and against which very decision."""
    match event:
        case e.CaseSettled(kind="challenge", seats=(challenger, caller), word=str(word)):
            return phrase(e.WordChallenged(challenger, caller, word), name)
        case e.CaseSettled(kind="tie", seats=seats):
            return phrase(e.TieRaised(seats, ()), name)
        case e.CaseSettled(case) if game and docket:
            opening = log_of(game)[case - 1].event
            return _contest(docket, name) if docket.contested else phrase(opening, name)
        case RulingReversed(ruling=ruling) if game:
            return f"That was {_named(log_of(game)[ruling - 1], name)}"
        case e.BustAppealed() | ProtestLodged() if docket and docket.contested:
            return f"That is {_named(docket.contested, name)}"
    return ""


def _contest(docket: Docket, name: Name) -> str:
    assert docket.contested
    who = name(docket.case.seats[0]) if docket.case.seats else "Staff"
    verb = "appealed" if docket.case.kind == "appeal" else "protested"
    return f"{who} {verb} against {_named(docket.contested, name)}"


def _named(contested: Entry, name: Name) -> str:
    if isinstance(contested.event, e.CaseSettled):
        return f"the ruling at event {contested.seq}, that {decision(contested.event, name)}"
    return f"the {kind_of_sanction(contested)} at event {contested.seq} ({phrase(contested.event, name)})"


def effect_of(entry: Entry, same_command: Sequence[Entry], name: Name) -> str:
    later = [each.event for each in same_command if each.seq > entry.seq and isinstance(each.event, EFFECTS)]
    sentences = [phrase(event, name) for event in later]
    busted = {event.seat for event in later if isinstance(event, e.PlayerBusted)}
    match entry.event:
        case e.CaseSettled(kind="challenge", seats=(challenger, caller), choice=choice):
            loser = challenger if choice == "valid" else caller
            if loser not in busted:
                sentences.insert(0, f"{name(loser)} was bust already")
        case e.CaseSettled(kind="appeal", seats=(seat,), choice="upheld"):
            sentences.insert(0, f"{name(seat)} stays bust")
        case e.CaseSettled(kind="protest") if not later:
            sentences.append("No score changed with this decision")
    return ". ".join(sentences)
