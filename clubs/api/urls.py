from django.urls import path

from clubs.api import dictionaries, feed

urlpatterns = [
    path("dictionaries", dictionaries.DictionariesView.as_view()),
    path("dictionaries/<slug:slug>/checks", dictionaries.ChecksView.as_view()),
    path("events", feed.FeedView.as_view()),
]
