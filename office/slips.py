"""What has become of a signed result. Anyone who holds its hash may ask, so nothing here names anybody."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet

from clubs.certificates import certificate_at, find_certificate
from clubs.sentences import counted
from eventlog.news import urgent_topic
from eventlog.signatures import Certificate
from games.models import CaseRow, GameRow
from tournaments.models import ProtestRow, TournamentRow
from tournaments.rules.state import Table
from tournaments.selectors.loading import find

Fate = Literal["stands", "corrected", "reopened", "voided", "paper"]

_MOST_RANKS_TOLD = 5


@dataclass
class CheckedResult:
    """`newer` is the certificate that is signed now, if that is another. News of `streams` may change the answer."""

    certificate: Certificate
    is_current: bool
    newer: Certificate | None
    streams: list[str]
    under_protest: bool
    fate: Fate = "stands"
    changes: list[str] = field(default_factory=list)

    @property
    def result_stands(self) -> bool:
        return self.fate == "stands"


def check_hash(digits: str) -> CheckedResult | None:
    """The result that was signed at the hash with these first digits, and whether it still stands."""
    signed = find_certificate(digits)
    if signed is None:
        return None
    if game := GameRow.objects.filter(pk=signed.stream).first():
        return _check_game(signed, game)
    return _check_tournament(signed, TournamentRow.objects.get(pk=signed.stream))


def _check_game(signed: Certificate, row: GameRow) -> CheckedResult:
    is_current = row.head == signed.head
    newer = None if is_current else certificate_at(row.head)
    paper = _on_paper(row)
    under_protest = CaseRow.objects.filter(game=row, kind="protest").exists()
    if paper and paper.paper_seq:
        under_protest = _open_protests(row.tournament).filter(against=paper.paper_seq).exists()
    streams = [row.pk, row.tournament, urgent_topic(row.club_id)] if row.tournament else [row.pk]
    checked = CheckedResult(signed, is_current, newer, streams, under_protest)
    if not is_current:
        checked.fate, checked.changes = _fate_of_game(signed, newer, row, paper)
    return checked


def _fate_of_game(
    signed: Certificate, newer: Certificate | None, row: GameRow, paper: Table | None
) -> tuple[Fate, list[str]]:
    if newer:
        changes = list(_seat_changes(signed, newer.result["totals"], newer.result["places"]))
        return ("corrected", ["It was corrected.", *changes]) if changes else ("stands", [])
    if row.phase != "void":
        return "reopened", ["The game was reopened, and no result stands until it is finished again."]
    if paper is None:
        return "voided", ["The game was voided, and counts for nothing."]
    finishes = sorted(paper.scores or (), key=lambda finish: row.players.index(finish.entrant))
    changes = list(_seat_changes(signed, [each.total for each in finishes], [each.place for each in finishes]))
    return ("paper", ["A result from paper replaced it.", *changes]) if changes else ("stands", [])


def _open_protests(tournament: str) -> QuerySet[ProtestRow]:
    return ProtestRow.objects.filter(tournament=tournament, ruling=None)


def _on_paper(row: GameRow) -> Table | None:
    """The game's table, if a result from paper counts there in its place."""
    if not row.tournament or row.phase != "void":
        return None
    state = find(row.club_id, row.tournament).state
    return next((table for _, table in state.tables() if table.game == row.pk and table.paper_seq), None)


def _seat_changes(signed: Certificate, totals: Sequence[int], places: Sequence[int]) -> Iterator[str]:
    before = zip(signed.result["totals"], signed.result["places"], strict=True)
    after = zip(totals, places, strict=True)
    for seat, (was, now) in enumerate(zip(before, after, strict=True), 1):
        if was != now:
            yield f"Seat {seat} was {ordinal(was[1])} with {was[0]}, and is now {ordinal(now[1])} with {now[0]}."


def _check_tournament(signed: Certificate, row: TournamentRow) -> CheckedResult:
    is_current = row.head == signed.head
    newer = None if is_current else certificate_at(row.head)
    in_games = CaseRow.objects.filter(club=row.club_id, kind="protest", game__tournament=row.pk)
    under_protest = in_games.exists() or _open_protests(row.pk).exists()
    checked = CheckedResult(signed, is_current, newer, [row.pk, urgent_topic(row.club_id)], under_protest)
    if not row.closed:
        checked.fate = "reopened"
        checked.changes = ["The tournament was reopened, and no result stands until it is closed again."]
    elif newer and (changes := list(_standings_changes(signed.result, newer.result))):
        checked.fate = "corrected"
        checked.changes = ["The standings were corrected.", *changes]
    return checked


def _standings_changes(before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    """The games' hashes are signed too, but a protest that fails changes those."""
    was = {row["entrant"]: row for row in before["standings"]}
    now = {row["entrant"]: row for row in after["standings"]}
    changed = [(row, now[entrant]) for entrant, row in was.items() if now.get(entrant, row) != row]
    moves = [(_rank(old), _rank(new)) for old, new in changed if _rank(old) != _rank(new)]
    for old, new in moves[:_MOST_RANKS_TOLD]:
        yield f"A player who was {old} is now {new}."
    if len(moves) > _MOST_RANKS_TOLD:
        yield f"The rank of {counted(len(moves) - _MOST_RANKS_TOLD, 'more player')} changed."
    if len(changed) > len(moves):
        yield f"The points or tie-breaks of {counted(len(changed) - len(moves), 'player')} changed, but not the rank."
    if joined := now.keys() - was.keys():
        yield f"They gained {counted(len(joined), 'player')}."
    if gone := was.keys() - now.keys():
        yield f"They lost {counted(len(gone), 'player')}."
    if before.get("teams") != after.get("teams"):
        yield "The teams' standings changed."


def _rank(row: dict[str, Any]) -> str:
    return str(ordinal(row["rank"])) if row.get("ranked", True) else "unranked"
