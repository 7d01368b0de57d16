"""`verify FILE`, on honest exports and on forged ones."""

import hashlib
import json

import msgspec
import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Replace

from clubs.certificates import signing_key
from eventlog.models import StoredCertificate
from eventlog.signatures import Certificate
from tests.support.evening import Evening


@pytest.fixture(scope="module")
def played_evening(django_db_setup, django_db_blocker):
    """Played once, in a transaction around those of the tests."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Evening()
        transaction.set_rollback(True)


@pytest.fixture
def evening(played_evening, db):
    return played_evening


@pytest.fixture
def club(other_club):
    """The evening has taken the usual club's name."""
    return other_club


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(lines, *options):
        content = lines if isinstance(lines, bytes) else "".join(json.dumps(line) + "\n" for line in lines).encode()
        (tmp_path / "export").write_bytes(content)
        try:
            call_command("verify", str(tmp_path / "export"), *options)
        except CommandError as error:
            return f"Refused: {error}"
        return capsys.readouterr().out

    return verify


def export(evening, name):
    return [
        json.loads(line) for line in evening.club.director.get(f"{evening.exported[name]}/export").content.splitlines()
    ]


def first(lines, kind):
    return next(line for line in lines if line.get("type") == kind)


def forge(lines, key):
    """Hash every chain again and sign it again, as the owner of the database could."""
    heads = {}
    for line in lines:
        if signed := line.get("certificate"):
            signed["head"] = heads[signed["stream"]]
            line["certificate"] = msgspec.to_builtins(Certificate(**signed).signed_by(key))
        elif "text" not in line:
            del line["hash"]
            line["prev"] = heads.get(line["stream"])
            line["hash"] = heads[line["stream"]] = hashlib.sha256(rfc8785.dumps(line)).hexdigest()
    return lines


def test_an_export_gives_its_result_and_its_keys_fingerprint(evening, verify):
    club = evening.get("/club")
    for name in evening.exported:
        for key in (club["key"], club["fingerprint"]):
            assert f"Key fingerprint: {club['fingerprint']} (as pinned)" in verify(export(evening, name), "--key", key)
    # Bob: TRAIL 50, adjusted by 5, and lightning. Ana: KITE 35 and a card of 15. Sue left with 40 less 10.
    assert "   1  Bob  85\n   2  Ana  50\n   3  Sue  30\n" in verify(export(evening, "table-game"))


def test_the_signature_is_over_the_rfc_8785_form(evening):
    signed = export(evening, "tournament")[-1]["certificate"]
    signature, key = bytes.fromhex(signed.pop("signature")), bytes.fromhex(signed["key"])
    Ed25519PublicKey.from_public_bytes(key).verify(signature, rfc8785.dumps(signed))
    assert "Zoë" in signed["names"].values()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_with_crlf_still_passes(evening, verify, encoding):
    text = evening.club.director.get(f"{evening.exported['tournament']}/export").content.decode()
    assert verify(text.replace("\n", "\r\n").encode(encoding)).startswith("Verified")


HARMS = {
    "changed": (lambda lines: lines[5]["data"].update(word="NOSH"), "Event 6 of"),
    "dropped": (lambda lines: lines.pop(5), "Event 6 of"),
    "reordered": (lambda lines: lines.insert(5, lines.pop(6)), "Event 6 of"),
    "repeated": (lambda lines: lines.insert(5, lines[5]), "Event 7 of"),
    "given another field": (lambda lines: lines[5].update(note="Valid"), "Line 6"),
    "cut before its certificate": (
        lambda lines: lines.pop(-3 if "text" in lines[-2] else -2),
        "the certificate signs a longer log",
    ),
    "without its certificate": (lambda lines: lines.pop(), "certificate is missing"),
    "without its tail": (
        lambda lines: lines.__delitem__(slice(lines[5]["command"] - 1, None)),
        "unfinished and unsigned",
    ),
    "given other names": (lambda lines: lines[-1]["certificate"].update(names={}), "does not match its signature"),
    "given a name in its actor": (lambda lines: lines[5]["actor"].update(name="Ravi"), "Line 6"),
    "given a second certificate": (lambda lines: lines.append(lines[-1]), "second certificate"),
    "emptied": (lambda lines: lines.clear(), "no event"),
}


def test_a_harmed_export_is_refused_with_the_cause(evening, verify):
    for name, (harm, cause) in HARMS.items():
        harm(lines := export(evening, "table-game"))
        report = verify(lines)
        assert report.startswith("Refused") and cause in report, (name, report)


def test_a_repeated_key_is_refused(evening, verify):
    content = evening.club.director.get(f"{evening.exported['table-game']}/export").content
    assert "a key is repeated" in verify(content.replace(b'"points":40', b'"points":400,"points":40'))


@pytest.mark.parametrize("harm", [{"text": Replace("text", Value("40"), Value("400"))}, {"head": "lost"}])
def test_a_stored_certificate_that_was_altered_or_lost_fails_the_databases_check(club, client, harm):
    game = club.game().example_round().play("endings", reason="Late").play("confirmations")
    StoredCertificate.objects.filter(stream=game.id).update(**harm)
    with pytest.raises(CommandError, match="certificate"):
        call_command("verify")
    assert b"This result stands" not in client.get("/check", {"hash": game.events()[-1]["hash"]}).content


def test_another_key_than_the_clubs_is_refused(evening, verify):
    forged = forge(export(evening, "table-game"), Ed25519PrivateKey.generate())
    assert verify(forged).startswith("Refused: The file is consistent, but its signer is unknown")
    assert "(held by this install)" in verify(export(evening, "table-game"))
    assert "signed by another key" in verify(forged, "--key", evening.get("/club")["key"])


def unseat_a_finished_table(lines):
    moved = first(lines, "entrants_moved")
    reopened = first(lines, "tournament_reopened")
    lines.pop(lines.index(reopened) + 1)  # its reason
    reopened.update(type=moved["type"], data=moved["data"])
    first(lines, "tournament_closed").update(type="message_posted", data={"text": ""})


FORGERIES = [
    ("tournament", unseat_a_finished_table, "a table that has a result"),
    ("online-game", lambda lines: lines[2].update(at="2027-01-09T19:00:00"), "not in UTC"),
    ("table-game", lambda lines: first(lines, "word_scored")["data"].update(points=90), "the rules give word_scored"),
    ("table-game", lambda lines: lines[-1]["certificate"]["result"].update(places=[1, 2, 3]), "events do not give"),
    (
        "online-game",
        lambda lines: first(lines, "tiles_dropped")["data"].update(tiles="A" * 10),
        "rules give tiles_dropped",
    ),
    ("online-game", lambda lines: first(lines, "game_finished")["data"].update(seed="00" * 32), "committed to"),
    (
        "tournament",
        lambda lines: first(lines, "result_recorded")["data"]["scores"][1].update(total=99),
        "does not give that",
    ),
    (
        "tournament",
        lambda lines: first(lines, "paper_result_entered")["data"]["scores"][1].update(place=1),
        "its totals",
    ),
    ("tournament", lambda lines: lines[-1]["certificate"]["result"]["standings"].reverse(), "events do not give"),
]


def test_a_forgery_signed_with_the_clubs_own_key_is_refused_by_the_rules(evening, verify):
    for name, change, cause in FORGERIES:
        change(lines := export(evening, name))
        assert cause in verify(forge(lines, signing_key(evening.club.record)))


def test_a_tournament_cannot_lose_a_game(evening, verify):
    lines = export(evening, "tournament")
    game = first(lines, "game_created")["stream"]
    assert "is missing" in verify(
        [line for line in lines if line.get("certificate", line.get("text", line))["stream"] != game]
    )


def test_verdicts_are_checked_against_the_games_own_list(evening, verify, tmp_path):
    lines = export(evening, "table-game")
    assert "verdicts were checked" in verify(lines, "--words", "default")
    (tmp_path / "words").write_text("kite\n")
    assert "not the game's" in verify(lines, "--words", str(tmp_path / "words"))
    ruling = next(line for line in lines if line.get("data", {}).get("listed"))
    ruling["data"].update(listed=False, reason="Overruled")
    forge(lines, signing_key(evening.club.record))
    assert verify(lines).startswith("Verified") and verify(lines, "--words", "default").startswith("Refused")


@pytest.mark.parametrize("mode", ["table", "online"])
def test_an_unfinished_game_is_never_a_verified_result(club, verify, mode):
    report = verify(club.referee.get(f"{club.game(mode=mode).path}/export").content)
    assert report.startswith("Refused: The game is unfinished and unsigned")


def test_a_corrected_result_gets_a_new_certificate_and_the_old_slip_says_so(club, client):
    game = club.game().example_round().play("endings", reason="Late").play("confirmations")
    old = game.events()[-1]["hash"]
    assert b"This result stands" in client.get("/check", {"hash": old[:16].upper()}).content
    new = game.play("adjustments", by=club.referee, seat=2, points=10, reason="Slip").events()[-1]["hash"]
    assert f'href="?hash={new}"' in client.get("/check", {"hash": old}).text
    assert b"40, 45" in client.get("/check", {"hash": new}).content
    game.play("rewinds", by=club.referee, reason="Again")
    assert b"no result stands" in client.get("/check", {"hash": new}).content
    assert b"has signed no result" in client.get("/check", {"hash": "0" * 64}).content
