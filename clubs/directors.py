"""A club's directors, of whom one must always remain and be able to sign in."""

from django.db.models import QuerySet

from clubs.models import Person


def directors_of(club: int) -> QuerySet[Person]:
    return Person.objects.filter(club=club, role="director", is_active=True)


def a_director_has_a_password(club: int) -> bool:
    return any(director.has_usable_password() for director in directors_of(club))
