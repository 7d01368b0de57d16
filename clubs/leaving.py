"""When a person is removed or demoted, every secret that they made or were shown ends."""

from clubs.audit import record
from clubs.day_passes import end_passes
from clubs.directors import a_director_has_a_password
from clubs.events import PasswordEnded
from clubs.models import DayPass, Person, Token, Webhook
from clubs.tokens import revoke_token
from clubs.webhooks.services import remove_webhook
from eventlog.facts import Actor
from eventlog.refusals import NotNow


def end_secrets_known_to(leaver: Person, actor: Actor, credential: str = "") -> None:
    """Call it inside `writing`, once the leaver's new role or removal is stored."""
    club = leaver.club_id
    acting_token = Token.objects.filter(pk=credential).first()
    may_be_the_leaver = acting_token is not None and leaver.pk in acting_token.known_to
    for token in Token.objects.filter(person__club=club, revoked_at=None).select_related("person"):
        if leaver.pk in token.known_to:
            revoke_token(token, actor)
    for webhook in Webhook.objects.filter(club=club):
        if leaver.pk in webhook.known_to:
            remove_webhook(webhook, actor)
    end_passes(club, [each for each in DayPass.objects.filter(person__club=club) if leaver.pk in each.known_to])
    for person in Person.objects.filter(club=club):
        if leaver.pk in person.link_known_to:
            person.link_generation += 1
            person.link_known_to = []
            person.save(update_fields=["link_generation", "link_known_to"])
        if leaver.pk in person.password_known_to and person != leaver:
            _end_password(person, leaver, actor, spared=person.pk == actor.id and not may_be_the_leaver)
    if (actor.id == leaver.pk or may_be_the_leaver) and leaver.has_usable_password():
        _check_a_director_can_sign_in(club)


def _end_password(person: Person, leaver: Person, actor: Actor, spared: bool) -> None:
    """The director who acts keeps theirs. Its link worked once, and they are the one who is signed in."""
    if spared:
        person.password_known_to.remove(leaver.pk)
        person.save(update_fields=["password_known_to"])
        return
    person.set_unusable_password()
    person.password_known_to = []
    person.save(update_fields=["password", "password_known_to"])
    record(person.club_id, actor, PasswordEnded(person.pk))


def _check_a_director_can_sign_in(club: int) -> None:
    if not a_director_has_a_password(club):
        detail = (
            "No director would have a password, since any that was set through a link of yours would end. "
            "Ask another director to sign in here and make this change."
        )
        raise NotNow("last_director", detail)
