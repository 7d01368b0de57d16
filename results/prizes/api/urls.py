from django.urls import path

from results.prizes.api import prizes

app_name = "prizes-api"
urlpatterns = [
    path("tournaments/<slug:tournament>/prizes", prizes.PrizesView.as_view(), name="prizes"),
    path("tournaments/<slug:tournament>/categories", prizes.CategoriesView.as_view(), name="categories"),
    path("records", prizes.RecordsView.as_view(), name="records"),
]
