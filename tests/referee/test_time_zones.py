import zoneinfo

import pytest
from django.urls import reverse

pytestmark = pytest.mark.both_databases


@pytest.fixture
def no_system_zones():
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()


@pytest.mark.parametrize(("zone", "shown"), [("Asia/Calcutta", [" IST"]), ("Europe/Kiev", [" EET", " EEST"])])
def test_a_browsers_old_name_for_its_zone_works_on_a_slim_system(club, no_system_zones, zone, shown):
    game = club.game()
    case = game.send("summonses", {}).json()["events"][0]["seq"]
    reader = club.signed_in("referee")
    reader.cookies["zone"] = zone
    page = reader.get(reverse("referee:case", args=[game.id, case])).text
    assert any(name in page for name in shown)
