"""A roster as it is sent, by the page or to the route."""

from clubs.players.identity import Named
from uploads.rosters import read_roster
from web.parsing import Upload


class RosterUpload(Upload):
    """CSV, XLSX or a name on each line. A column is named by its heading or its number.

    A `name_column` of `whole line` takes each line as one name, and a `group_column` of `none` takes no groups.
    """

    text_fields = ("name_column", "group_column")

    def __init__(self, data: bytes, fields: dict[str, str]) -> None:
        super().__init__(data, fields)
        group = fields["group_column"] or None
        self.roster = read_roster(data, fields["name_column"] or None, "" if group == "none" else group)
        self.rows = [Named(row.name, row.group, row.member_number) for row in self.roster.entrants]
