from django.urls import path

from office.api import club, dictionaries, feed, tile_sets, webhooks

app_name = "office-api"
urlpatterns = [
    path("club", club.ClubView.as_view(), name="club"),
    path("dictionaries", dictionaries.DictionariesView.as_view(), name="dictionaries"),
    path("dictionaries/<slug:slug>", dictionaries.DictionaryView.as_view(), name="dictionary"),
    path("dictionaries/<slug:slug>/checks", dictionaries.ChecksView.as_view(), name="checks"),
    path(
        "dictionaries/<slug:slug>/settings", dictionaries.DictionarySettingsView.as_view(), name="dictionary-settings"
    ),
    path("dictionaries/<slug:slug>/words.txt", dictionaries.WordsView.as_view(), name="words"),
    path("events", feed.FeedView.as_view(), name="events"),
    path("webhooks", webhooks.WebhooksView.as_view(), name="webhooks"),
    path("webhooks/<slug:webhook>/removals", webhooks.RemovalsView.as_view(), name="webhook-removals"),
    path("webhooks/<slug:webhook>/deliveries", webhooks.DeliveriesView.as_view(), name="deliveries"),
    path("tile-sets", tile_sets.TileSetsView.as_view(), name="tile-sets"),
    path("tile-sets/<slug:slug>/settings", tile_sets.TileSetSettingsView.as_view(), name="tile-set-settings"),
]
