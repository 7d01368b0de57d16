"""A tournament's events in plain words."""

from collections.abc import Sequence

from clubs.sentences import Name, counted, listing, phrase
from tournaments.rules import events as e


def _seats(tables: Sequence[e.Seating], byes: Sequence[str], name: Name) -> str:
    parts = [f"table {table.number}: {listing(map(name, table.entrants))}" for table in tables]
    return "; ".join(parts + [f"bye: {listing(map(name, byes))}"] * bool(byes))


def _scores(scores: Sequence[e.Finish], name: Name) -> str:
    ranked = sorted(scores, key=lambda each: each.place)
    return ", ".join(f"{name(each.entrant)} {each.total}{' (left)' * each.forfeited}" for each in ranked)


@phrase.register
def _tournament_phrase(event: e.TournamentEvent, name: Name) -> str:
    match event:
        case e.TournamentCreated(mode, size, pairing):
            return f"Created the tournament: {mode} games, {pairing} pairing, tables of {size}"
        case e.TournamentConfigured(title, rounds, tie_breaks, minutes, public):
            length = f" of {minutes} minutes" if minutes else ""
            rest = f"{'public' if public else 'private'}, tie-breaks {', '.join(tie_breaks) or 'none'}"
            return f"Set it up as “{title}”: {counted(rounds, 'round')}{length}, {rest}"
        case e.EntrantAdded(entrant):
            return f"Entered {name(entrant)}"
        case e.EntrantCheckedIn(entrant, present):
            return f"Checked in {name(entrant)}" if present else f"Took back the check-in of {name(entrant)}"
        case e.EntrantWithdrawn(entrant):
            return f"Withdrew {name(entrant)}"
        case e.EntrantReturned(entrant):
            return f"Brought back {name(entrant)}"
        case e.RoundDrafted(number, tables, byes, final):
            return f"Drafted {'the final' if final else f'round {number}'}, with {_seats(tables, byes, name)}"
        case e.EntrantsMoved(number, moved, tables, byes):
            seats = _seats(tables, byes, name) or "the tables as they were"
            return f"Moved {listing(map(name, moved))} in round {number}, leaving {seats}"
        case e.RoundReleased(number):
            return f"Released round {number}"
        case e.TableOpened(number, table):
            return f"Opened the game of table {table}, round {number}"
        case e.ResultRecorded(number, table, scores=scores):
            return f"Table {table}, round {number} finished: {_scores(scores, name)}"
        case e.ResultWithdrawn(number, table):
            return f"The result of table {table}, round {number} left the standings"
        case e.PaperResultEntered(number, table, scores):
            return f"Entered a paper result for table {table}, round {number}: {_scores(scores, name)}"
        case e.RoundClockStarted(number, minutes):
            return f"Started the clock of round {number}, at {counted(minutes, 'minute')}"
        case e.RoundClockExtended(number, table, minutes):
            whom = f"table {table}" if table else "every table"
            return f"Gave {whom} {counted(minutes, 'more minute')} in round {number}"
        case e.RoundTimeCalled(number, tables):
            return f"Called time in round {number}, at table{'s' * (len(tables) > 1)} {listing(tables)}"
        case e.TournamentPaused():
            return "Paused all tables"
        case e.TournamentResumed():
            return "Resumed all tables"
        case e.MessagePosted(text):
            return f"Sent all tables the message “{text}”" if text else "Took down the message"
        case e.TournamentClosed():
            return "Closed the tournament"
        case e.TournamentReopened():
            return "Reopened the tournament"
    raise TypeError(f"{event.type} has no sentence.")
