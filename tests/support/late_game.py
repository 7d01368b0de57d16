"""A late four-player game, with all that crowds a screen: three-digit scores, many cards, long words and long names."""

HEBREW = "אביגיל בן־דוד"
ARABIC = "عبد الرحمن الهاشمي"
LONG = "Maximiliana Featherstonehaugh-Cholmondeley"
NAMES = ("Ann Leeson", LONG, HEBREW, ARABIC)

# Each round's tiles, and its calls in order: the seat, and the word.
ROUNDS = (
    ("W1OMANHOODSK2E", ((2, "WOMANHOODS"), (1, "SHAKEDOWN"), (3, "SMOKED"), (4, "HOMES"))),
    ("J3UMPROCK2ETS*", ((3, "JUMPERS"), (4, "SPROCKET"), (2, "TRUCKS"), (1, "COMPUTERS"))),
    ("Q3UARTZ3ILEMSO", ((4, "QUARTZOSE"), (1, "MOTRALIZES"), (3, "SQUIRT"), (2, "MAZES"))),
    ("HOUSEW1ARMING", ((1, "HOUSEWARMING"), (2, "WAREHOUSING"), (4, "MEASURING"), (3, "SHOWERING"))),
    ("BACK2GROUNDSY1", ((2, "BACKGROUNDS"), (3, "BOUNDARY"), (1, "DRAGONS"), (4, "YOUNG"))),
)


def call_round(game, tiles, calls):
    game.play("draws", tiles=tiles)
    for seat, word in calls:
        game.play("calls", seat=seat, word=word)
    return game


def score_round(game):
    while seats := game.state()["actions"].get("scores"):
        game.play("scores", seat=seats[0])
    return game


def play_late(game):
    """Five rounds, in one of which a challenge is lost. `game` is a LiveGame of four."""
    for tiles, calls in ROUNDS:
        call_round(game, tiles, calls)
        if calls[1] == (1, "MOTRALIZES"):
            game.play("scores", seat=4).play("challenges", seat=3, target=1)
            case = game.state()["cases"][0]["id"]
            game.play("rulings", by=game.referee, case=case, choice="invalid", reason="Not in the word list")
        score_round(game)
    return game
