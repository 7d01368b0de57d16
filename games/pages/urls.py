from django.urls import path

from games.pages import screens

app_name = "games"
urlpatterns = [
    path("pad", screens.pad, name="pad"),
    path("play", screens.play, name="play"),
    path("watch/<slug:game>", screens.watch, name="watch"),
]
