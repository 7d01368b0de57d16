from django.urls import path

from clubs.api import dictionaries, feed, keys, webhooks

urlpatterns = [
    path("club", keys.ClubView.as_view()),
    path("dictionaries", dictionaries.DictionariesView.as_view()),
    path("dictionaries/<slug:slug>/checks", dictionaries.ChecksView.as_view()),
    path("events", feed.FeedView.as_view()),
    path("webhooks", webhooks.WebhooksView.as_view()),
    path("webhooks/<slug:webhook>/removals", webhooks.RemovalsView.as_view()),
    path("webhooks/<slug:webhook>/deliveries", webhooks.DeliveriesView.as_view()),
]
