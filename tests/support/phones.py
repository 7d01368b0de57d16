"""Another device in the hall, over plain HTTP."""

import re

from django.test import Client

from tests.support.api import Api

LAPTOP = "192.168.1.5"
PHONE = {"REMOTE_ADDR": "192.168.1.77", "SERVER_NAME": LAPTOP}


def code_for(club, role):
    page = club.signed_in("director").post(f"/club/people/{club.people[role].pk}", {"do": "code"})
    return re.search(r"/join/\w+", page.text)[0]


def joined(club, role):
    phone = Client(**PHONE)
    assert phone.post(code_for(club, role)).status_code == 302
    return phone


def in_the_hall(api):
    exposed = Api(api.token)
    exposed.client.defaults |= PHONE
    return exposed
