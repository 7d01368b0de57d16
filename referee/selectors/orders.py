"""The forms by which a referee gives orders to a game. The rules say which of them are on offer."""

from msgspec import Struct
from msgspec.structs import replace

from games.selectors.documents import GameDocument


class Order(Struct):
    variant: str
    title: str
    number: tuple[str, str] | None = None  # a field, and its label
    fixed: dict[str, str] = {}
    confirm: str = ""
    seats: list[int] = []

    @property
    def name(self) -> str:
        return self.variant.partition(".")[0]


def orders_for(game: GameDocument) -> list[Order]:
    orders = [
        Order("resumptions", "Resume"),
        Order("pauses", "Pause"),
        Order("busts.penalty", "Bust a player", fixed={"cause": "penalty"}),
        Order("timers", "Start the timer"),
        Order("adjustments.points", "Adjust points", ("points", "Change, such as -10")),
        Order("adjustments.cards", "Set a card count", ("cards", "Cards held")),
        Order("adjustments.lightning", "Move the lightning tile", fixed={"lightning": "true"}),
        Order("adjustments.pouch", "Recount the pouch", ("pouch", "Tiles in the pouch")),
        Order("forfeits", "Forfeit a player"),
        Order("time-calls", "Take back the call of time", fixed={"withdrawn": "true"})
        if game.time_called
        else Order("time-calls", "End after this round"),
        Order("endings", "End the game now"),
        Order("voidings", "Void the game", confirm="A void game has no result, and that cannot be undone. Void it?"),
    ]
    return [replace(order, seats=game.variants[order.variant]) for order in orders if order.variant in game.variants]
