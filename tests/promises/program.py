"""The offers that no schema holds: requests' defaults, commands' flags, and settings."""

import re
import runpy
from importlib import import_module
from unittest import mock

import environ
import msgspec
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import resolve
from msgspec import UNSET

from tests.promises.offers import WITHIN, Offer


def _struct_defaults(name, kind):
    for inner in (*getattr(kind, "types", ()), *filter(None, [getattr(kind, "item_type", None)])):
        yield from _struct_defaults(name, inner)
    if isinstance(kind, msgspec.inspect.Metadata):
        yield from _struct_defaults(name, kind.type)
    for field in getattr(kind, "fields", ()):
        label = f"{name}.{field.encode_name}"
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        if default is not msgspec.NODEFAULT and not isinstance(default, msgspec.Struct):  # whose fields come next
            yield label, Offer(default=msgspec.json.decode(msgspec.json.encode(default)))
        yield from _struct_defaults(label, field.type)


def request_defaults(document):
    """From the structs that parse a request, so they hold whether or not the schema shows them."""
    for path, operations in document["paths"].items():
        view = resolve(re.sub(r"{\w+}", "1", path)).func.view_class
        for method in operations:
            endpoint = getattr(view, method).endpoint
            for part in ("body", "query"):
                kind = msgspec.inspect.type_info(getattr(endpoint, part))
                yield from _struct_defaults(f"{method.upper()} {path} {part}", kind)


def flags():
    djangos = {action.dest for action in BaseCommand().create_parser("kerflip", "any")._actions}
    for name in sorted(name for name, app in get_commands().items() if app == "kerflip_api"):
        yield f"kerflip {name}", Offer()
        actions = load_command_class("kerflip_api", name).create_parser("kerflip", name)._actions
        positionals = [action for action in actions if not action.option_strings]
        for action in (action for action in actions if action.dest not in djangos):
            offer = Offer(required=action.required, default=action.default, choices=list(action.choices or ()))
            offer.types = ["switch" if action.nargs == 0 else (action.type or str).__name__]
            offer.position = positionals.index(action) if action in positionals else None
            for flag in action.option_strings or [action.dest]:
                yield f"kerflip {name}{WITHIN}{flag}", offer


def settings():
    """Whatever settings.py asks the environment for."""
    asked = {"environment": Offer()}
    get_value = environ.Env.get_value

    def note(env, name, cast=None, default=environ.Env.NOTSET, **options):
        offer = asked[f"environment{WITHIN}{name}"] = Offer(types=[(cast or str).__name__])
        offer.required = default is environ.Env.NOTSET
        offer.default = UNSET if offer.required else default
        return get_value(env, name, cast, default, **options)

    with mock.patch.object(environ.Env, "get_value", note):
        runpy.run_path(import_module("kerflip_api.settings").__file__)
    return asked.items()


def program_offers(document):
    return dict([*request_defaults(document), *flags(), *settings()])
