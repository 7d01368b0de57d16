"""A school's tournament, played to its end. Every surname and school is spelled like nothing else on any page."""

from tests.support.tournament import ApiTournament

ROSTER = [
    ("Ann Quillfeather", "Zebulon School"),
    ("Ann Quaverly", "Yarrowby Academy"),
    ("Bo Vantongeren", "Zebulon School"),
    ("Cy Wyszkowski", "Yarrowby Academy"),
    ("Di Xanthopoulos", "Zebulon School"),
    ("Ottoline Umbrecht", "Umbrecht family"),
]
ANN, OTHER_ANN, BO, CY, DI, OTTOLINE = range(6)


class SchoolCup(ApiTournament):
    """Two rounds at tables of two. The earlier in `ROSTER` always wins, and the last table plays on paper.

    At the other tables the winner scores NOSE for 40, or in round 2 TRAILS for 60.
    """

    def __init__(self, club, rounds=2, **options):
        super().__init__(club, players=0, name="School Cup", table_size=2, rounds=rounds, pairing="mix", **options)
        self.entrants = [self.do("entrants", name=name, group=group)["id"] for name, group in ROSTER]
        self.tables = []
        for number in range(1, rounds + 1):
            *played, on_paper = self.next_round()
            self.tables += [*played, on_paper]
            for table in played:
                self._play(table, "NOSE" if number == 1 else "TRAILS")
            totals = [300 - self.entrants.index(entrant) - number for entrant in on_paper["entrants"]]
            assert self.paper(number, on_paper, *totals).status_code == 201

    def _play(self, table, word):
        winner = table["entrants"].index(min(table["entrants"], key=self.entrants.index)) + 1
        for name, body in [
            ("draws", {"tiles": "NOSEHRATIL"}),
            ("calls", {"seat": winner, "word": word}),
            ("busts", {"seat": 3 - winner, "cause": "pass"}),
            ("scores", {"seat": winner}),
            ("endings", {"reason": "The bell rang"}),
            ("confirmations", {}),
        ]:
            answer = self.order(table, name, **body)
            assert answer.status_code == 201, answer.content
