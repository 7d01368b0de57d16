"""A club's directors, of whom one must always remain and be able to sign in, and its referees."""

from django.db.models import QuerySet

from clubs.models import Person


def directors_of(club: int) -> QuerySet[Person]:
    return Person.objects.filter(club=club, role="director", is_active=True)


def a_director_has_a_password(club: int) -> bool:
    return any(director.has_usable_password() for director in directors_of(club))


def has_one_referee(club: int) -> bool:
    """A director counts as one. There is then nobody to refer a case to."""
    return Person.objects.filter(club=club, is_active=True, role__in=("referee", "director")).count() < 2
