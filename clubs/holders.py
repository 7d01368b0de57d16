"""Who may hold a secret. Whatever is made with a token or a password is known to all who may hold that."""

from clubs.models import Person, Token
from eventlog.facts import Actor


def holders_behind(actor: Actor, credential: str = "") -> list[str]:
    """The people who may be behind this actor. `credential` is the caller's, and without one it is their password."""
    person = Person.objects.filter(pk=actor.id).first()
    if person is None:  # the command line
        return []
    token = Token.objects.filter(pk=credential).first()
    return sorted({person.pk, *(token.known_to if token else person.password_known_to)})
