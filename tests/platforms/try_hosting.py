"""Two web processes and a worker between Caddy and PgBouncer, with compose.yaml's settings.

scripts/try-hosting runs it.
"""

import json
import os
import re
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
import yaml
from standardwebhooks import Webhook
from websockets.sync.client import connect

from eventlog import store
from tests.clubs.test_webhooks import receiver  # noqa: F401
from tests.support.server import PASSWORD, ROOT, OwnRedis, Server, eventually, free_port, postgresql_url

CADDYFILE = """
{{
    admin off
    skip_install_trust
    local_certs
    auto_https disable_redirects
    default_bind 127.0.0.1
    storage file_system {folder}
}}
localhost:{site} {{
    encode {{
        gzip
        minimum_length 1
    }}
    reverse_proxy 127.0.0.1:{first} 127.0.0.1:{second} {{
        lb_policy round_robin
    }}
}}
localhost:{hooks} {{
    reverse_proxy 127.0.0.1:{receiver}
}}
"""

# It wipes the session after every transaction, so that whatever leans on one fails each time.
PGBOUNCER_INI = """
[databases]
* = host={server.hostname} port={port} user={server.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen_port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_reset_query_always = 1
"""


@pytest.fixture
def pooler(tmp_path):
    """The address of PostgreSQL by way of PgBouncer."""
    server = urlsplit(postgresql_url())
    port = free_port()
    password = f"password={server.password}" if server.password else ""
    ini = tmp_path / "pgbouncer.ini"
    ini.write_text(PGBOUNCER_INI.format(server=server, port=server.port or 5432, password=password, listen_port=port))
    not_as_root = ["--user", "nobody"] if os.getuid() == 0 else []
    log = tmp_path / "pgbouncer.log"
    with log.open("w") as output, subprocess.Popen(["pgbouncer", *not_as_root, ini], stderr=output) as process:
        try:
            eventually(lambda: "process up" in log.read_text())
            yield server._replace(netloc=f"{server.username}@127.0.0.1:{port}").geturl()
        finally:
            process.kill()


def compose_settings(port):
    """But for where the database and Redis are."""
    given = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["web"]["environment"]
    settings = {name: re.sub(r"\$\{DOMAIN(:\?)?\}", "localhost", value) for name, value in given.items()}
    settings["KERFLIP_URL"] += f":{port}"
    del settings["DATABASE_URL"], settings["REDIS_URL"]
    return settings


def start_caddy(stack, folder, **ports):
    """Returns the file of its own root certificate."""
    (folder / "Caddyfile").write_text(CADDYFILE.format(folder=folder / "caddy", **ports))
    environment = {"HOME": str(folder)}
    caddy = stack.enter_context(subprocess.Popen([os.environ["CADDY"], "run"], cwd=folder, env=environment))
    stack.callback(caddy.terminate)
    eventually(lambda: list(folder.glob("caddy/certificates/local/localhost/*.crt")))
    return folder / "caddy/pki/authorities/local/root.crt"


def trust_for_sockets(root):
    """The threaded client of `websockets` now and then stalls in its handshake on TLS 1.3, and not on 1.2."""
    trust = ssl.create_default_context(cafile=root)
    trust.maximum_version = ssl.TLSVersion.TLSv1_2
    return trust


@pytest.fixture
def hosted(tmp_path, pooler, receiver):  # noqa: F811
    ports = {name: free_port() for name in ("site", "hooks", "first", "second")}
    with ExitStack() as stack:
        root = start_caddy(stack, tmp_path, receiver=receiver.server_port, **ports)
        redis = stack.enter_context(OwnRedis())
        own = {"REDIS_URL": redis.url, "SSL_CERT_FILE": str(root), "KERFLIP_WEBHOOK_NETWORKS": "127.0.0.1,::1"}
        first = stack.enter_context(Server(tmp_path, pooler, **compose_settings(ports["site"]), **own))
        second = stack.enter_context(first.twin())
        first.port = ports["first"]
        second.port = ports["second"]
        first.run("check")  # which makes the keys
        with ThreadPoolExecutor() as starters:  # at once, so that both want to make the tables
            list(starters.map(lambda server: server.start(migrated=False), (first, second)))
        club = first.new_club()
        yield SimpleNamespace(
            club=club,
            servers=(first, second),
            url=f"https://localhost:{ports['site']}",
            hook=f"https://localhost:{ports['hooks']}/hook",
            trust=ssl.create_default_context(cafile=root),
            socket_trust=trust_for_sockets(root),
        )


def test_an_evening_behind_caddy(hosted, receiver):  # noqa: F811
    api = httpx.Client(base_url=f"{hosted.url}/api/v1", verify=hosted.trust, trust_env=False, timeout=30)
    api.headers["Authorization"] = f"Bearer {hosted.club.tokens['director']}"
    secret = api.post("/webhooks", json={"url": hosted.hook}).json()["secret"]
    game = api.post("/games", json={"players": ["Sue", "Bob"]}).json()
    path = f"/games/{game['id']}"

    @contextmanager
    def socket(path, token=None, **headers):
        url = hosted.url.replace("https", "wss") + path
        with connect(url, ssl=hosted.socket_trust, proxy=None, additional_headers=headers) as opened:
            opened.send(json.dumps({"token": token}))
            assert "now" in json.loads(opened.recv(20))
            yield opened

    with (
        socket(f"/ws/v1{path}", game["tokens"]["table"]) as one,
        socket(f"/ws/v1{path}", game["tokens"]["table"]) as two,
    ):
        etag = api.get(path).headers["ETag"]
        assert etag == '"1-gzip"'
        assert api.post(f"{path}/summonses", json={"seat": 1}, headers={"If-Match": etag}).status_code == 201
        assert "referee_summoned" in one.recv(8)
        assert "referee_summoned" in two.recv(8)
    assert api.get("/events", params={"limit": 1}).json()["next"].startswith(hosted.url)

    browser = httpx.Client(base_url=hosted.url, verify=hosted.trust, trust_env=False, headers={"Origin": hosted.url})
    browser.headers["X-CSRFToken"] = browser.get("/sign-in").cookies["csrftoken"]
    signed_in = browser.post("/sign-in", data={"name": "Ravi", "password": PASSWORD})
    assert "Secure" in signed_in.headers["Set-Cookie"]
    assert f"{hosted.url}/pad#" in browser.get(path).text
    with socket("/ws/v1/news", Cookie=f"sessionid={browser.cookies['sessionid']}", Origin=hosted.url) as news:
        api.post(f"{path}/voidings", json={"reason": "The hall closes"})
        assert "now" in news.recv(8)

    eventually(lambda: len(receiver.got) >= 4, 60)
    delivered = [Webhook(secret).verify(body, headers)["type"] for _, headers, body in receiver.got]
    assert delivered[:3] == ["webhook_added", "game_created", "referee_summoned"]
    for server in hosted.servers:
        assert "/api/v1/" in server.output
        assert "Traceback" not in server.output


def test_a_backup_is_restored_through_the_pooler(tmp_path, pooler):
    with Server(tmp_path, pooler, REDIS_URL="") as server:
        game = server.start().new_club().game().called()
        events = game.events()
        server.run("backup", "club.zip")
        server.stop()
        server.run("restore", "club.zip", "--replace")
        server.run("rebuild")
        server.run("verify")
        restored = server.inside(lambda: store.read(game.id))
        assert [record.hash for record in restored] == [event["hash"] for event in events]
