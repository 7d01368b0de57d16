"""A filter for the pages of a published site."""

from collections.abc import Mapping

from django import template

register = template.Library()


@register.filter
def path_of(paths: Mapping[str, str], key: str) -> str:
    return paths[key]
