"""The schema, as stock TypeScript tools and a stock linter take it, all with their default options."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import ROOT, required

HERE = Path(__file__).parent
SCHEMA = ROOT / "docs/openapi.json"
QUIET = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=os.environ | QUIET, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    return done.stdout


@pytest.fixture(scope="module")
def programs():
    folder = HERE / "node_modules/.bin"
    required(folder.is_dir(), "`npm ci` in tests/clients")
    return folder


def test_the_recommended_lint_finds_nothing(programs, tmp_path):
    report = json.loads(run(programs / "redocly", "lint", SCHEMA, "--format", "json", cwd=tmp_path))
    assert [(each["ruleId"], each["location"][0]["pointer"]) for each in report["problems"]] == []


def test_a_generated_client_compiles_strictly_and_plays_a_round(programs, server, live_club, tmp_path):
    (tmp_path / "node_modules").symlink_to(programs.parent)
    for file in (HERE / "package.json", HERE / "tournament.ts", ROOT / "examples/round.ts"):
        shutil.copy(file, tmp_path)
    run(programs / "openapi-typescript", SCHEMA, "-o", "kerflip.d.ts", cwd=tmp_path)
    run(programs / "tsc", "--strict", "--module", "nodenext", "round.ts", "tournament.ts", cwd=tmp_path)
    arguments = (server.url, live_club.tokens["director"])
    assert run("node", "round.js", *arguments, cwd=tmp_path).splitlines() == ["NOSE 40", "HORSE 35"]
    assert run("node", "tournament.js", *arguments, cwd=tmp_path) == "5 Sue\n"
