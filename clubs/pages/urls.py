from django.urls import path

from clubs.pages import signing_in

urlpatterns = [
    path("sign-in", signing_in.sign_in),
    path("sign-out", signing_in.sign_out),
    path("set-up/<str:secret>", signing_in.set_up),
    path("welcome/<slug:person_id>/<slug:secret>", signing_in.welcome),
]
