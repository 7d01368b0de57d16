"""`scripts/check-all fuzzing` runs this. The file's name keeps it out of `scripts/test`."""

import json
import os
import subprocess
import sys
from pathlib import Path

PROGRAMS = Path(sys.executable).parent


def test_schemathesis_finds_no_500_and_no_answer_that_departs_from_the_schema(own_server, tmp_path):
    club = own_server.start().new_club()
    director, game = club.client("director"), club.game("Sue", "Bob", "Ana")
    cup = director.post("/tournaments", json={"name": "Cup"}).json()["id"]
    for name in ("Sue", "Bob"):
        director.post(f"/tournaments/{cup}/entrants", json={"name": name})
    known = {
        "path.game": game.id,
        "path.tournament": cup,
        "path.round": 1,
        "path.table": 1,
        "path.slug": "default",
        "query.wait": 0,
    }
    (tmp_path / "schemathesis.toml").write_text(
        "[parameters]\n" + "".join(f'"{key}" = {json.dumps(value)}\n' for key, value in known.items())
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    done = subprocess.run(
        [
            *(PROGRAMS / "schemathesis", "run", f"{own_server.url}/api/v1/schema", "--checks", checks, "--seed", "1"),
            *("--header", f"Authorization: Bearer {club.tokens['director']}", "--phases", "examples,fuzzing"),
            *(
                "--max-examples",
                os.environ.get("FUZZ_EXAMPLES", "30"),
                "--generation-database",
                "none",
                "--suppress-health-check",
                "all",
            ),
            *("--exclude-operation-id", "post_webhooks"),  # it would have the server connect to made-up addresses
            *("--exclude-operation-id", "post_access_replacements"),  # it would end this very token
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in own_server.output
