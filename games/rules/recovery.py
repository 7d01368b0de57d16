"""From a command's events back to the command, so that it can be judged again."""

from eventlog.facts import Entry
from games.rules import commands as c
from games.rules import events as e


def command_of(entries: tuple[Entry, ...]) -> c.Command:
    """Raise ValueError if no command begins with the first of these events."""
    first, last = entries[0].event, entries[-1].event
    if entries[0].actor.kind == "server" and not isinstance(first, e.TimeCalled):
        return c.RestartClock() if isinstance(first, e.ClockRestarted) else c.Lapse()
    match first:
        case e.TilesDrawn() | e.GameContinued() if entries[0].actor.kind != "seat" and isinstance(last, e.TilesDropped):
            return c.Draw(tiles=last.tiles)
        case e.TilesDrawn(seat):
            return c.Draw(seat=seat)
        case e.WordCalled(seat, word, tapped_ms):
            tied = isinstance(last, e.TieRaised | e.TieJoined)
            return c.CallWord(word, tied=tied, tapped_ms=tapped_ms, seat=seat)
        case e.CallDisqualified(seat, word, tapped_ms):
            return c.CallWord(word, early=True, tapped_ms=tapped_ms, seat=seat)
        case e.TimerStarted(tapped_ms=tapped_ms):
            return c.StartTimer(tapped_ms)
        case e.PlayerBusted(seat, "timeout" | "pass" | "unmakeable" | "penalty" as cause, reason=reason):
            return c.Bust(cause, reason, first.tapped_ms, seat=seat)
        case e.WordScored(seat):
            return c.Score(seat=seat)
        case e.WordAccepted(seat, target):
            return c.Accept(target, seat=seat)
        case e.WordChallenged(seat, target):
            return c.Challenge(target, seat=seat)
        case e.HelpGiven(seat, word):
            return c.Help(word, seat=seat)
        case e.HelpRefused(seat, word, refused_by):
            return c.Help(word, refused_by, seat=seat)
        case e.TieRaised(seats):
            return c.RaiseTie(seats)
        case e.CaseSettled(case, choice=choice, by="players" | "opponents" as by):
            return c.Settle(case, choice, by)
        case e.CaseSettled(case, choice=choice, reason=reason):
            return c.Rule(case, choice, reason)
        case e.RoundRedrawn():
            return c.Redraw()
        case e.BustAppealed(seat, note):
            return c.Appeal(note, seat=seat)
        case e.RefereeSummoned(seat, note):
            return c.Summon(note, seat=seat)
        case e.WordAmended(seat, word, reason=reason):
            return c.Amend(word=word, reason=reason, seat=seat)
        case e.TilesAmended(tiles, reason=reason):
            return c.Amend(tiles=tiles, reason=reason)
        case e.OrderAmended(order, reason):
            return c.Amend(order=order, reason=reason)
        case e.CardsRevealed(seat, values):
            return c.RevealCards(values, seat=seat)
        case e.GameFinished():
            return c.Confirm()
        case e.GameEnded(reason=reason):
            return c.End(reason)
        case e.TimeCalled(withdrawn, reason):
            return c.CallTime(withdrawn, reason)
        case e.PlayerForfeited(seat, reason):
            return c.Forfeit(reason, seat=seat)
        case e.GameRewound(to, reason):
            return c.Rewind(to, reason)
        case e.ScoreAdjusted(seat, points, reason):
            return c.Adjust(points=points, reason=reason, seat=seat)
        case e.CardsAdjusted(seat, cards, reason):
            return c.Adjust(cards=cards, reason=reason, seat=seat)
        case e.LightningMoved(seat, reason):
            return c.Adjust(lightning=True, reason=reason, seat=seat)
        case e.PouchAdjusted(pouch, reason):
            return c.Adjust(pouch=pouch, reason=reason)
        case e.GamePaused(reason):
            return c.Pause(reason)
        case e.GameResumed(reason):
            return c.Resume(reason)
        case e.GameVoided(reason):
            return c.Void(reason)
    raise ValueError(f"no command begins with {first.type}")
