"""The part of the test evening that keeps the club's players."""

from clubs.players import doubles, merging
from clubs.players.editing import edit_player
from clubs.players.identity import Named, register_player
from eventlog.facts import OPERATOR


def keep_the_players(evening):
    club = evening.club.record.pk
    ann, anne = (register_player(club, OPERATOR, Named(name))[0] for name in ("Ann Lee", "Anne Lee"))
    edit_player(ann, OPERATOR, name="Ann Li", group="Riverside")
    merging.merge(club, OPERATOR, anne.pk, ann.pk)
    merging.take_back_merge(club, OPERATOR, anne.pk)
    doubles.tell_apart(club, OPERATOR, anne.pk, ann.pk)
