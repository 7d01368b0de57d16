"""Signing a phone in for the day with a one-use code, where a password would cross the Wi-Fi in the clear."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.contrib.sessions.models import Session

from clubs.audit import recheck_access, record
from clubs.events import SignInCodeIssued, SignInCodeUsed
from clubs.holders import holders_behind
from clubs.models import DayPass, Person
from clubs.tokens import digest_of
from eventlog.facts import Actor
from eventlog.refusals import Missing, NotNow
from eventlog.store import now, writing

CODE_LIFE = timedelta(minutes=10)
DAY = timedelta(hours=16)


def issue_code(person: Person, actor: Actor, credential: str = "") -> str:
    """It ends the person's earlier code, if that is unused."""
    code = secrets.token_hex(16)
    with writing(person.club_id):
        person.refresh_from_db()
        if not person.is_active:
            raise NotNow("person_removed", f"{person.name} has been removed. Restore their access first.")
        person.day_passes.filter(session="").delete()
        person.day_passes.filter(created_at__lt=now() - CODE_LIFE - DAY).delete()
        person.day_passes.create(digest=digest_of(code), created_at=now(), known_to=holders_behind(actor, credential))
        record(person.club_id, actor, SignInCodeIssued(person.pk))
    return code


def unused_pass(code: str) -> DayPass:
    fresh = DayPass.objects.filter(session="", created_at__gt=now() - CODE_LIFE, person__is_active=True)
    found = fresh.filter(digest=digest_of(code)).select_related("person").first()
    if found is None:
        raise Missing("bad_link", "This code has been used or replaced, or has expired. Ask for a new one.")
    return found


def use_pass(day_pass: DayPass, session: str) -> None:
    """Call it inside the `writing` in which the pass was found unused."""
    day_pass.session = session
    day_pass.save(update_fields=["session"])
    record(day_pass.person.club_id, day_pass.person.actor, SignInCodeUsed())


def end_passes(club: int, passes: Iterable[DayPass]) -> None:
    """Their phones are signed out. Call it inside `writing`."""
    for day_pass in passes:
        Session.objects.filter(pk=day_pass.session).delete()
        day_pass.delete()
    recheck_access(club)
