from django.urls import path

from office.pages import (
    checking,
    frame,
    lapsed_players,
    people,
    players,
    privacy,
    signing_in,
    tile_sets,
    tokens,
    webhooks,
    words,
)

app_name = "office"
urlpatterns = [
    path("sign-in", signing_in.sign_in, name="sign-in"),
    path("sign-out", signing_in.sign_out, name="sign-out"),
    path("set-up/<str:secret>", signing_in.set_up, name="set-up"),
    path("welcome/<slug:person_id>/<slug:secret>", signing_in.welcome, name="welcome"),
    path("check", checking.check, name="check"),
    path("club", frame.first_tab, name="club"),
    path("club/people", people.people_page, name="people"),
    path("club/people/<slug:other>", people.change_person, name="change-person"),
    path("club/players", players.players_page, name="players"),
    path("club/players/<slug:player>/rename", players.rename, name="rename-player"),
    path("club/players/<slug:player>/erase", players.erase, name="erase-player"),
    path("club/privacy", privacy.privacy_page, name="privacy"),
    path("club/privacy/anonymous", privacy.keep_anonymous, name="anonymity"),
    path("club/privacy/lapsed", lapsed_players.preview, name="lapsed"),
    path("club/privacy/lapsed/erase", lapsed_players.erase, name="erase-lapsed"),
    path("club/tokens", tokens.tokens_page, name="tokens"),
    path("club/tokens/<slug:token>/revoke", tokens.revoke, name="revoke-token"),
    path("club/words", words.words_page, name="words"),
    path("club/words/look-up", words.look_up, name="look-up"),
    path("club/words/<slug:slug>/status", words.set_status, name="word-list-status"),
    path("club/webhooks", webhooks.webhooks_page, name="webhooks"),
    path("club/webhooks/<slug:webhook>/remove", webhooks.remove, name="remove-webhook"),
    path("club/webhooks/<slug:webhook>/again", webhooks.send_again, name="send-again"),
    path("club/tiles", tile_sets.tile_sets_page, name="tile-sets"),
    path("club/tiles/<slug:slug>/status", tile_sets.set_status, name="tile-set-status"),
]
