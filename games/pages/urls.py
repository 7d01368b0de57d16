from django.urls import path

from games.pages import screens, tile_sets

urlpatterns = [
    path("pad", screens.pad),
    path("play", screens.play),
    path("watch/<slug:game>", screens.watch),
    path("club/tiles", tile_sets.tile_sets_page),
]
