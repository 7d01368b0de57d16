"""One evening that takes every route and writes every type of event.

`python -m tests.tour` records it as the API's examples, with the source's error codes, and writes docs/openapi.json.
"""

import json
import os
import re
from pathlib import Path

import django

ROOT = Path(__file__).resolve().parents[1]


def record_examples(tour):
    from kerflip_api.openapi import components
    from kerflip_api.openapi.views import schema_text
    from tests.support.error_codes import refusal_examples

    refusals = refusal_examples(components.examples()["refusals"])
    examples = {"routes": tour.routes, "events": tour.events(), "refusals": refusals}
    (ROOT / "kerflip_api/openapi/examples.json").write_text(one_line_each(examples))
    components.examples.cache_clear()  # the evening read the schema, with the old examples
    schema_text.cache_clear()
    (ROOT / "docs/openapi.json").write_text(one_line_each(json.loads(schema_text()), depth=3))


def one_line_each(value, depth=2):
    """JSON that is short, and still shows in a diff which route or type has changed."""
    if not depth or not isinstance(value, dict) or not value:
        return json.dumps(value, ensure_ascii=False)
    members = (f"{json.dumps(key)}: {one_line_each(each, depth - 1).strip()}" for key, each in value.items())
    return "{\n" + ",\n".join(members) + "\n}\n"


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from tests.support.evening import Evening

    call_command("migrate", verbosity=0)
    tour = Evening()
    for example in tour.routes.values():  # the tokens belong to a database that is thrown away
        answer = re.sub(r"(kf[lps]_|whsec_|/welcome/)[\w+/=-]+", r"\1…", json.dumps(example["response"]))
        example["response"] = json.loads(answer)
    record_examples(tour)


if __name__ == "__main__":
    main()
