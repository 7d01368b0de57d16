from django.urls import path

from games.pages import screens

urlpatterns = [
    path("pad", screens.pad),
    path("play", screens.play),
    path("watch/<slug:game>", screens.watch),
]
