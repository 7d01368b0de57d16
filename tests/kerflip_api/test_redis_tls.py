"""Each of our clients, against a real Redis with a certificate of its own making."""

import json
import shutil
import socket
import subprocess
from urllib.parse import urlencode

import pytest

from tests.support.server import Server, eventually, free_port, required

pytestmark = pytest.mark.server

TRY_EACH_CLIENT = """
import json
from django.core.cache import caches
from kerflip_api.celery import app
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

def outcome(use):
    try:
        use()
    except Exception as error:
        return "refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error)
    return "connected"

uses = [
    lambda: app.connection().ensure_connection(max_retries=0),
    lambda: caches["shared"].get("a"),
    lambda: async_to_sync(get_channel_layer().group_send)("a", {}),
]
print(json.dumps([outcome(use) for use in uses]))
"""


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """Its port, and its certificate, which names only localhost."""
    required(shutil.which("redis-server") and shutil.which("openssl"), "redis-server and openssl")
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=a -addext subjectAltName=DNS:localhost"
    subprocess.run(["openssl", *request.split()], cwd=folder, check=True, capture_output=True)
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-cert-file cert --tls-key-file key"

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["redis-server", *options.split(), "--tls-auth-clients", "no", "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(is_listening)
            yield port, folder / "cert"
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("host", "is_trusted", "expected"),
    [("localhost", False, "refused"), ("127.0.0.1", True, "refused"), ("localhost", True, "connected")],
)
def test_every_client_checks_the_certificate_and_its_name(redis, tmp_path, host, is_trusted, expected):
    port, certificate = redis
    query = f"?{urlencode({'ssl_ca_certs': certificate})}" if is_trusted else ""
    server = Server(tmp_path, postgresql="", REDIS_URL=f"rediss://{host}:{port}/0{query}")
    assert json.loads(server.run("shell", "--no-imports", "-c", TRY_EACH_CLIENT).stdout) == [expected] * 3
