"""Pin what this tree offers and stores. At a release, run `python -m tests.promises.pin tests/data/release-NAME`.

Everything in the folder is made by the tree's own code, and is never changed afterwards.
"""

import json
import os
import re
import sys
from html import unescape
from pathlib import Path

import django
import msgspec

from tests.tour import one_line_each

MARKED_WORDS = b"horse\nnose\nnoses%\nquartz\nshore!\n"


def people_who_lost_access(club):
    """Their tokens, from before they were removed."""
    from clubs.people import add_person, change_access
    from clubs.tokens import create_token
    from eventlog.facts import OPERATOR

    tokens = {}
    for name in ("removed", "restored"):
        person = add_person(club.record, OPERATOR, name.title(), "referee")
        tokens[name] = create_token(person, OPERATOR)
        change_access(person, OPERATOR, active=False)
        if name == "restored":
            change_access(person, OPERATOR, active=True)
    return tokens


def tournament_with_a_level_final(club):
    """One of its entrants withdraws before the first round, and so never plays."""
    from tests.support.tournament import ApiTournament

    cup = ApiTournament(club, players=7, table_size=3, rounds=1, name="Level Final", public=True, dictionary="default")
    cup.do("withdrawals", entrant=cup.entrants[-1], reason="Never came")
    cup.play_round()
    [final] = cup.next_round(final=True)
    cup.finish(final, 40, 40, 20)
    cup.do("closings")
    return cup


def game_judged_by_marked_words(evening):
    """The list decides a challenge of NOSES, which its file marks."""
    evening.upload("/dictionaries", MARKED_WORDS.decode(), name="Marked words")
    game = evening.club.game(dictionary="marked-words", rules={"judge": "dictionary"})
    game.play("draws", tiles="NOSESHRATL").play("calls", seat=1, word="NOSES").play("calls", seat=2, word="HORSE")
    game.play("challenges", seat=2, target=1)
    while seats := game.table.get(game.path).json()["actions"].get("scores"):
        game.play("scores", seat=seats[0])
    game.play("endings", by=evening.club.referee, reason="The hall closes").play("confirmations")
    return game


def game_with_a_reversed_protest(club):
    """A made-up word is ruled valid, and earns two cards and the lightning tile. It is reversed after the finish."""
    game = club.game("Uma Hale", "Vic Dunn", dictionary="default")
    game.play("draws", tiles="NOSK2ERATL*").play("calls", seat=1, word="NOSKE").play("calls", seat=2, word="LATER")
    challenge = game.play("challenges", seat=2, target=1).state()["cases"][0]["id"]
    game.play("rulings", by=club.referee, case=challenge, choice="valid", reason="The word list is mistaken")
    game.play("endings", reason="The hall closes").play("cards", seat=1, values=[20, 10]).play("confirmations")
    protest = game.play("protests", seat=2, against=challenge).state()["cases"][0]["id"]
    game.play("rulings", by=club.referee, case=protest, choice="reversed", reason="The ruling was mistaken")
    return game


def what_lasts_from_week_to_week(evening, cup):
    """The evening takes its own season and merges back. These stay. Returns the paths that read them."""
    season = evening.post("/seasons", name="Autumn League")["id"]
    evening.post(f"/seasons/{season}/settings", tournaments=[cup.id], public=True)
    evening.post(f"{cup.path}/prizes", prizes=[{"name": "The Level Cup"}, {"kind": "highest_game"}])
    double = evening.post("/players", name="Uma Hail")["id"]
    scores = [{"name": "Uma Hail", "total": 240}, {"name": "Tam", "total": 190}]
    evening.post("/paper-games", played_on="2026-01-16", scores=scores)
    [player] = evening.get("/players", search="Uma Hale")["results"]
    evening.post(f"/players/{double}/merges", into=player["id"])
    lasting = [f"/seasons/{season}", f"/seasons/{season}/standings", f"{cup.path}/prizes"]
    return [*lasting, f"/players/{player['id']}/games", "/table-cards"]


def pages(client, starts):
    """One address of each page that a director can reach by links, or that is printed."""
    from django.urls import resolve

    found = {}
    waiting = list(starts)
    seen = set(waiting)
    while waiting:
        address = waiting.pop(0)
        path, _, query = address.partition("?")
        kind = (resolve(path).route, "/print/" in path and path.rpartition("/")[2], re.sub("=[^&]*", "", query))
        answer = None if kind in found and address not in starts else client.get(address, follow=True)
        if answer and answer.status_code == 200:
            found.setdefault(kind, address)
            text = answer.text if answer["Content-Type"].startswith("text/html") else ""
            links = re.findall(r'href="(/(?!static/|api/)[^"#]*)', text)
            waiting += sorted(set(map(unescape, links)) - seen)
            seen.update(waiting)
    return sorted(found.values())


def read_everything(api, more):
    games = [f"/games/{game['id']}" for game in api.get("/games").json()["results"]]
    tournaments = [f"/tournaments/{each['id']}" for each in api.get("/tournaments").json()["results"]]
    paths = ["/club", "/dictionaries", "/tile-sets", *more]
    paths += [game + part for game in games for part in ("", "/sheet")]
    paths += [each + part for each in tournaments for part in ("", "/entrants", "/rounds", "/standings", "/tokens")]
    return {path: api.get(path).json() for path in paths}


def pin_data(folder):
    from kerflip_api.storage.backups import back_up
    from tests.support.evening import Evening

    evening = Evening()
    club = evening.club
    cup = tournament_with_a_level_final(club)
    marked = game_judged_by_marked_words(evening)
    protested = game_with_a_reversed_protest(club)
    lasting = what_lasts_from_week_to_week(evening, cup)
    running = club.game().called()
    own = {"level-final": cup.path, "marked-words": marked.path, "reversed-protest": protested.path}
    exported = evening.exported | own
    for name, path in exported.items():
        (folder / f"{name}.jsonl").write_bytes(club.director.get(f"{path}/export").content)
    (folder / "marked-words.txt").write_bytes(MARKED_WORDS)

    printed = ["/pad", "/play", "/sign-in", f"/t/{cup.id}", f"/t/{cup.id}/projector", f"/watch/{marked.id}"]
    printed += [f"{cup.path}/rounds/1/print/{paper}" for paper in ("pairings", "sheets", "slips")]
    head = marked.events()[-1]["hash"]
    expected = {
        "token": club.director.token,
        "lost_tokens": people_who_lost_access(club),
        "running": {"game": running.path, "token": running.table.token},
        "slip": f"/check?hash={head}",
        "pages": pages(club.signed_in("director"), ["/", cup.path, evening.tournament, running.path, *printed]),
        "answers": read_everything(club.director, lasting),
    }
    (folder / "expected.json").write_text(one_line_each(expected), encoding="utf-8")
    back_up(folder / "backup.zip")


def pin_interface(folder):
    from kerflip_api.openapi.views import schema_text
    from tests.promises.program import program_offers

    document = json.loads(schema_text())
    (folder / "openapi.json").write_text(one_line_each(document, depth=3), encoding="utf-8")
    offers = msgspec.to_builtins(program_offers(document))
    (folder / "program.json").write_text(one_line_each(offers, depth=1), encoding="utf-8")


def main(folder):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    folder.mkdir(parents=True)
    (folder / ".gitattributes").write_text("* -text\n")
    pin_data(folder)
    pin_interface(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
