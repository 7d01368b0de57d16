"""The baseline: a stock DRF view that does one INSERT, on Django's ASGI handler under uvicorn.

It has the product's database settings, and neither middleware nor authentication.
"""

import sys

import django
import uvicorn
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import connection, models
from django.urls import path

from kerflip_api.settings import DATABASES

settings.configure(
    DATABASES=DATABASES,
    ROOT_URLCONF=__name__,
    SECRET_KEY="benchmark",
    ALLOWED_HOSTS=["*"],
    REST_FRAMEWORK={"DEFAULT_AUTHENTICATION_CLASSES": [], "UNAUTHENTICATED_USER": None},
)
django.setup()

from rest_framework.request import Request  # noqa: E402 - DRF reads the settings as it is imported
from rest_framework.response import Response  # noqa: E402
from rest_framework.views import APIView  # noqa: E402


class Note(models.Model):
    text = models.TextField()

    class Meta:
        app_label = "stock"


class NotesView(APIView):
    def post(self, request: Request) -> Response:
        note = Note(text=str(request.data))
        note.save()
        return Response({"id": note.pk}, status=201)


urlpatterns = [path("api/v1/notes", NotesView.as_view())]

if "stock_note" not in connection.introspection.table_names():
    with connection.schema_editor() as editor:
        editor.create_model(Note)
connection.close()
uvicorn.run(ASGIHandler(), port=int(sys.argv[1]), lifespan="off", log_level="error", timeout_keep_alive=75)
