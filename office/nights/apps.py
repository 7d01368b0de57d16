from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "office.nights"

    def ready(self) -> None:
        from games.services import changes, labels
        from office.nights import sentences  # noqa: F401 - registers itself
        from office.nights.selectors import games_holding_cards, labels_of_open_cards
        from office.nights.services import follow_game, follow_tournament
        from tournaments.selectors.pads import card_holders
        from tournaments.services.editing import subscribers

        subscribers.append(follow_tournament)
        changes.subscribers.append(follow_game)
        labels.reservers.append(labels_of_open_cards)
        card_holders.append(games_holding_cards)
