from django.urls import path

from office.api import club, dictionaries, feed, tile_sets, webhooks

urlpatterns = [
    path("club", club.ClubView.as_view()),
    path("dictionaries", dictionaries.DictionariesView.as_view()),
    path("dictionaries/<slug:slug>/checks", dictionaries.ChecksView.as_view()),
    path("events", feed.FeedView.as_view()),
    path("webhooks", webhooks.WebhooksView.as_view()),
    path("webhooks/<slug:webhook>/removals", webhooks.RemovalsView.as_view()),
    path("webhooks/<slug:webhook>/deliveries", webhooks.DeliveriesView.as_view()),
    path("tile-sets", tile_sets.TileSetsView.as_view()),
]
