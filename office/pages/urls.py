from django.urls import path

from office.pages import checking, signing_in, staff, tile_sets, webhooks, words

app_name = "office"
urlpatterns = [
    path("sign-in", signing_in.sign_in),
    path("sign-out", signing_in.sign_out),
    path("set-up/<str:secret>", signing_in.set_up),
    path("welcome/<slug:person_id>/<slug:secret>", signing_in.welcome, name="welcome"),
    path("check", checking.check),
    path("club", staff.first_tab),
    path("club/people", staff.people_page),
    path("club/people/<slug:other>", staff.change_person),
    path("club/players", staff.players_page),
    path("club/players/<slug:player>/rename", staff.rename),
    path("club/players/<slug:player>/erase", staff.erase),
    path("club/tokens", staff.tokens_page),
    path("club/tokens/<slug:token>/revoke", staff.revoke),
    path("club/words", words.words_page),
    path("club/words/look-up", words.look_up),
    path("club/webhooks", webhooks.webhooks_page),
    path("club/webhooks/<slug:webhook>/remove", webhooks.remove),
    path("club/webhooks/<slug:webhook>/again", webhooks.send_again),
    path("club/tiles", tile_sets.tile_sets_page),
]
