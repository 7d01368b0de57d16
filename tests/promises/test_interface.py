"""What a release offered keeps working."""

import json

import msgspec
import pytest
from django.core.management import load_command_class

from games.rules.commands import COMMANDS
from kerflip_api.openapi.views import schema_text
from tests.promises import program
from tests.promises.offers import Offer, breaks
from tests.promises.schema import schema_offers
from tests.support.server import ROOT

RELEASES = sorted((ROOT / "tests/data").glob("release-*"))
FIRST = ROOT / "tests/data/release-1"

# Differences that break nothing, each with why. A line here must be one that `breaks` really gives.
_CLUBS_CHOICE = "Only its fixed default is gone. Left out, it is still `default` until a director chooses another."
_FOR_LOWER_ROLES = "A director is answered as before. It is left out only for the roles that were refused."
HARMLESS = {
    "GET /api/v1/people > 200 application/json > results > each > active may now be missing": _FOR_LOWER_ROLES,
    "GET /api/v1/people > 200 application/json > results > each > has_password may now be missing": _FOR_LOWER_ROLES,
    "GET /api/v1/people/{person} > 200 application/json > active may now be missing": _FOR_LOWER_ROLES,
    "GET /api/v1/people/{person} > 200 application/json > has_password may now be missing": _FOR_LOWER_ROLES,
    "POST /api/v1/games body.dictionary is gone": _CLUBS_CHOICE,
    "POST /api/v1/games body.tile_set is gone": _CLUBS_CHOICE,
    "POST /api/v1/tournaments body.dictionary is gone": _CLUBS_CHOICE,
    "POST /api/v1/tournaments body.tile_set is gone": _CLUBS_CHOICE,
}


def document_of(release):
    return json.loads((release / "openapi.json").read_bytes())


def program_of(release):
    """Some releases also pinned Python names, which are no promise."""
    pinned = msgspec.json.decode((release / "program.json").read_bytes(), type=dict[str, Offer])
    return {name: offer for name, offer in pinned.items() if not name.startswith(("games.rules", "tournaments.rules"))}


@pytest.fixture(scope="module")
def document():
    return json.loads(schema_text())


def test_nothing_that_a_release_offered_is_gone_newly_required_or_changed(document):
    current = schema_offers(document) | program.program_offers(document)
    found = set()
    for release in RELEASES:
        found.update(breaks(schema_offers(document_of(release)) | program_of(release), current))
    assert sorted(found - HARMLESS.keys()) == []
    assert HARMLESS.keys() <= found


def after(change):
    """What the comparison says of the first release's schema, once changed."""
    changed = document_of(FIRST)
    change(changed["paths"], changed["components"]["schemas"])
    return breaks(schema_offers(document_of(FIRST)), schema_offers(changed))


def setting(struct, field, **keywords):
    return lambda paths, schemas: schemas[struct]["properties"].setdefault(field, {}).update(keywords)


def dropping(struct, field):
    return lambda paths, schemas: schemas[struct]["properties"].pop(field)


def requiring(struct, field):
    def change(paths, schemas):
        schemas[struct]["properties"].setdefault(field, {"type": "string"})
        schemas[struct]["required"].append(field)

    return change


def not_requiring(struct, field):
    return lambda paths, schemas: schemas[struct]["required"].remove(field)


CALL = "POST /api/v1/games/{game}/calls > application/json"
NEW_GAME = "POST /api/v1/games > application/json"
SCORED = "event word_scored > data"


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda paths, schemas: paths.pop("/api/v1/cases"), "GET /api/v1/cases is gone"),
        (dropping("CallWord", "early"), f"{CALL} > early is gone"),
        (requiring("CallWord", "early"), f"{CALL} > early is newly required"),
        (requiring("CallWord", "colour"), f"{CALL} > colour is new and required"),
        (setting("CallWord", "early", type="string"), f"{CALL} > early took ['boolean'], and now takes ['string']"),
        (setting("CallWord", "word", maxLength=12), f"{CALL} > word has a tighter maxLength"),
        (setting("CallWord", "word", enum=["NOSE"]), f"{CALL} > word is now one of ['NOSE']"),
        (
            setting("NewGame", "mode", enum=["table"]),
            f"{NEW_GAME} > mode has lost ['online']",
        ),
        (dropping("WordScored", "points"), f"{SCORED} > points is gone"),
        (setting("WordScored", "points", type="null"), f"{SCORED} > points gave ['integer'], and now gives ['null']"),
        (
            lambda paths, schemas: schemas["WordScored"]["required"].remove("seat"),
            f"{SCORED} > seat may now be missing",
        ),
    ],
)
def test_the_comparison_names_each_kind_of_break_in_a_schema(change, complaint):
    assert after(change) == [complaint]


@pytest.mark.parametrize(
    "change",
    [
        setting("CallWord", "colour", type="string"),
        setting("CallWord", "word", maxLength=99),
        setting("NewGame", "mode", enum=["table", "online", "postal"]),
        requiring("WordScored", "colour"),
        lambda paths, schemas: schemas["CallWord"]["properties"]["early"].pop("default"),
    ],
)
def test_the_comparison_lets_a_schema_grow(change):
    assert after(change) == []


def breaks_by(describe, change):
    """What the comparison says of today's program, once changed."""
    before = dict(describe())
    change()
    return breaks(before, dict(describe()))


def test_another_default_in_a_requests_struct_is_a_break(document, monkeypatch):
    call = COMMANDS["calls"]

    def change():
        eager = msgspec.defstruct("CallWord", [("early", bool, True)], bases=(call,), frozen=True)
        real = msgspec.inspect.type_info
        monkeypatch.setattr(msgspec.inspect, "type_info", lambda kind: real(eager if kind is call else kind))

    found = breaks_by(lambda: program.request_defaults(document), change)
    assert found == ["POST /api/v1/games/{game}/calls body.early had the default False, and now has True"]


def test_a_flag_that_is_gone_or_changed_is_a_break(monkeypatch):
    def add_arguments(self, parser):
        parser.add_argument("name")
        parser.add_argument("--club", default="harbour")
        parser.add_argument("--days", type=float, required=True)
        parser.add_argument("--list", action="store_true")
        parser.add_argument("--revoke")

    command = type(load_command_class("kerflip_api", "token"))
    assert breaks_by(program.flags, lambda: monkeypatch.setattr(command, "add_arguments", add_arguments)) == [
        "kerflip token > --club had the default None, and now has 'harbour'",
        "kerflip token > --role is gone",
        "kerflip token > --days is newly required",
        "kerflip token > --days took ['int'], and now takes ['float']",
    ]


def test_a_setting_that_is_gone_or_changed_is_a_break(monkeypatch, tmp_path):
    source = (ROOT / "kerflip_api/settings.py").read_text()
    changed = source.replace("default=6_000", "default=600").replace("KERFLIP_HOSTS", "KERFLIP_NAMES")
    (tmp_path / "settings.py").write_text(changed)

    def change():
        monkeypatch.setattr("kerflip_api.settings.__file__", str(tmp_path / "settings.py"))

    assert sorted(breaks_by(program.settings, change)) == [
        "environment > KERFLIP_HOSTS is gone",
        "environment > KERFLIP_RATE_PER_TOKEN had the default 6000, and now has 600",
    ]
