"""Every error code that the API can answer with, read from the source. `python -m tests.tour` records them."""

import ast
import re
from collections import defaultdict
from pathlib import Path

from eventlog.refusals import Refusal
from web.connections import NotPrivate

ROOT = Path(__file__).resolve().parents[2]
GAP = "…"  # stands for the part of a detail that is filled in at run time

_PACKAGES = ("eventlog", "clubs", "web", "games", "tournaments", "results", "referee", "office")
_STATUSES = {kind.__name__: kind.status for kind in Refusal.__subclasses__()} | {"UnreadableFile": 422}
_NEVER_BY_THE_API = {
    (403, "csrf_failed"),
    (404, "bad_link"),
    (404, "unknown_person"),
    (404, "unknown_tile_set"),
    (422, "bad_form"),
    (422, "bad_slug"),
}


def _files():
    for package in _PACKAGES:
        yield from (path for path in sorted((ROOT / package).rglob("*.py")) if "pages" not in path.parts)
    yield ROOT / "kerflip_api/upkeep/permissions.py"


def _wording(node, tree):
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(_wording(part, tree) for part in parts)
        case ast.Name(name):
            earlier = [each for each in ast.walk(tree) if isinstance(each, ast.Assign) and each.lineno < node.lineno]
            if named := [each for each in earlier if ast.unparse(each.targets[0]) == name]:
                return _wording(max(named, key=lambda each: each.lineno).value, tree)
    return GAP


def wordings():
    """By status and code, each way in which the source words the detail."""
    found = defaultdict(list)
    for path in _files():
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Name(name), [ast.Constant(code), detail, *_]) if name in _STATUSES:
                    found[_STATUSES[name], code].append(_wording(detail, tree))
                case ast.Call(ast.Name("error_response"), [_, ast.Constant(status), ast.Constant(code), detail, *_]):
                    found[status, code].append(_wording(detail, tree))
    for code in ("unknown_dictionary", "unknown_season", "unknown_tile_set"):  # when the body names it
        found[422, code] = found[404, code]
    for kind in ("group", "member", "division", "status", "rating"):
        found[422, f"{kind}_column_unclear"] = [GAP]
    found[403, NotPrivate().code] = [NotPrivate().detail]
    found[403, "permission_denied"] = found[405, "method_not_allowed"] = [GAP]  # Django REST framework's own
    return {key: ways for key, ways in sorted(found.items()) if key not in _NEVER_BY_THE_API}


def _fits(example, wording):
    return re.fullmatch(".*".join(map(re.escape, wording.split(GAP))), example)


def refusal_examples(recorded):
    """A detail for each status and code. One that is `recorded` stays while the source can still word it so."""
    examples = defaultdict(dict)
    for (status, code), ways in wordings().items():
        example = recorded.get(str(status), {}).get(code)
        if not example or not any(_fits(example, wording) for wording in ways):
            example = min(ways, key=lambda wording: (wording == GAP, wording.count(GAP)))
        examples[str(status)][code] = example
    return dict(examples)
