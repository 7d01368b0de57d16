import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from clubs.dictionaries import default_words
from clubs.equipment import BUILT_IN
from clubs.models import Club
from clubs.uploads.word_lists import every_reading
from eventlog import streams
from eventlog.chain import BadEvent
from eventlog.exports import BadFile
from kerflip_api.management.base import ReadyCommand, events_bar
from kerflip_api.management.rulings import rulings_report
from kerflip_api.management.verification import Unfinished, UnknownSigner, Verifier


def _readings(words: str) -> Iterator[tuple[str, ...]]:
    if words == BUILT_IN:
        return iter([default_words()])
    return every_reading(Path(words).read_bytes())


class Command(ReadyCommand):
    help = "Check the whole database, or an exported file with no database. Exits 1 naming the first bad event."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="An export of a game or a tournament.")
        parser.add_argument(
            "--key", help="The club's published key, or its fingerprint. By default, this install's own."
        )
        parser.add_argument(
            "--words", metavar="FILE", help="The game's word list, or `default`, to check its verdicts."
        )
        parser.add_argument(
            "--rulings", action="store_true", help="Also list the staff's decisions, and who made each."
        )

    def handle(self, *arguments: Any, **options: Any) -> None:
        try:
            if options["file"]:
                self._verify_file(options["file"], options["key"], options["words"], options["rulings"])
            elif options["key"] is not None or options["words"] or options["rulings"]:
                raise CommandError("--key, --words and --rulings go with an exported FILE.")
            else:
                super().handle(*arguments, **options)
        except (BadEvent, BadFile, UnknownSigner, OSError) as error:
            raise CommandError(str(error)) from None
        except Unfinished as error:
            raise CommandError(f"{error}. There is no result to verify.") from None

    def _verify_file(self, file: Path, key: str | None, words: str | None, with_rulings: bool) -> None:
        key = key if key is None else re.sub(r"[\s-]", "", key).lower()
        if key is not None and not re.fullmatch(r"([0-9a-f]{32}){1,2}", key):
            raise CommandError("--key takes a public key of 64 hex digits, or its fingerprint of 32.")
        readings = _readings(words) if words else None
        data = file.read_bytes()
        lines = Verifier(key, readings).verify(data)
        if with_rulings:
            lines += rulings_report(data)
        for line in lines:
            self.stdout.write("".join(each if each.isprintable() else "?" for each in line))

    def run(self, **options: Any) -> None:
        clubs = sorted({*streams.clubs(), *Club.objects.values_list("pk", flat=True)})
        with events_bar() as bar:
            checked = sum(streams.verify_club(club, bar.update) for club in clubs)
        self.stdout.write(f"Verified {checked:,} events: every chain is whole, and every game follows the rules.")
