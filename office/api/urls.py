from django.urls import include, path

from office.api import (
    certificates,
    club,
    dictionaries,
    feed,
    lapsed_players,
    people,
    players,
    privacy,
    tile_sets,
    tokens,
    tournament_privacy,
    verifications,
    webhooks,
    word_checks,
)

_one_person = [
    path("roles", people.RolesView.as_view(), name="roles"),
    path("password-links", people.PasswordLinksView.as_view(), name="password-links"),
    path("removals", people.RemovalsView.as_view(), name="person-removals"),
    path("restorations", people.RestorationsView.as_view(), name="person-restorations"),
    path("erasures", people.ErasuresView.as_view(), name="person-erasures"),
]

app_name = "office-api"
urlpatterns = [
    path("me", tokens.MeView.as_view(), name="me"),
    path("tokens", tokens.TokensView.as_view(), name="tokens"),
    path("tokens/<slug:token>/revocations", tokens.RevocationsView.as_view(), name="revocations"),
    path("people", people.PeopleView.as_view(), name="people"),
    path("people/<slug:person>", people.PersonView.as_view(), name="person"),
    path("people/<slug:person>/", include(_one_person)),
    path("public/certificates/<slug:hash>", certificates.CertificateView.as_view(), name="certificate"),
    path("word-checks", word_checks.WordChecksView.as_view(), name="word-checks"),
    path("verifications", verifications.VerificationsView.as_view(), name="verifications"),
    path("club", club.ClubView.as_view(), name="club"),
    path("club/settings", club.SettingsView.as_view(), name="settings"),
    path("club/privacy", privacy.ClubPrivacyView.as_view(), name="privacy"),
    path("dictionaries", dictionaries.DictionariesView.as_view(), name="dictionaries"),
    path("dictionaries/<slug:slug>", dictionaries.DictionaryView.as_view(), name="dictionary"),
    path("dictionaries/<slug:slug>/checks", dictionaries.ChecksView.as_view(), name="checks"),
    path(
        "dictionaries/<slug:slug>/settings", dictionaries.DictionarySettingsView.as_view(), name="dictionary-settings"
    ),
    path("dictionaries/<slug:slug>/words.txt", dictionaries.WordsView.as_view(), name="words"),
    path("events", feed.FeedView.as_view(), name="events"),
    path("players", players.PlayersView.as_view(), name="players"),
    path("players/<slug:player>", players.PlayerView.as_view(), name="player"),
    path("players/<slug:player>/renames", players.RenamesView.as_view(), name="renames"),
    path("players/<slug:player>/details", players.DetailsView.as_view(), name="details"),
    path("players/<slug:player>/merges", players.MergesView.as_view(), name="merges"),
    path("players/<slug:player>/separations", players.SeparationsView.as_view(), name="separations"),
    path("players/<slug:player>/distinctions", players.DistinctionsView.as_view(), name="distinctions"),
    path("players/<slug:player>/erasures", players.ErasuresView.as_view(), name="erasures"),
    path("players/<slug:player>/anonymity", privacy.AnonymityView.as_view(), name="anonymity"),
    path(
        "tournaments/<slug:tournament>/privacy",
        tournament_privacy.TournamentPrivacyView.as_view(),
        name="tournament-privacy",
    ),
    path("lapsed-players", lapsed_players.LapsedPlayersView.as_view(), name="lapsed-players"),
    path("lapsed-players/erasures", lapsed_players.LapsedErasuresView.as_view(), name="lapsed-erasures"),
    path("doubles", players.DoublesView.as_view(), name="doubles"),
    path("webhooks", webhooks.WebhooksView.as_view(), name="webhooks"),
    path("webhooks/<slug:webhook>/removals", webhooks.RemovalsView.as_view(), name="webhook-removals"),
    path("webhooks/<slug:webhook>/deliveries", webhooks.DeliveriesView.as_view(), name="deliveries"),
    path("tile-sets", tile_sets.TileSetsView.as_view(), name="tile-sets"),
    path("tile-sets/<slug:slug>/settings", tile_sets.TileSetSettingsView.as_view(), name="tile-set-settings"),
    path(
        "tile-sets/<slug:slug>/confirmations",
        tile_sets.TileSetConfirmationsView.as_view(),
        name="tile-set-confirmations",
    ),
]
