"""The offers of an OpenAPI schema. Its components may be renamed, since only what is sent counts."""

from tests.promises.offers import WITHIN, Offer

_LIMITS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "pattern")
_LIMITS += ("minItems", "maxItems")


class _Reader:
    def __init__(self, document):
        self.document = document
        self.offers = {}

    def resolve(self, part):
        if "$ref" not in part:
            return part
        _, _, section, name = part["$ref"].split("/")
        return self.document["components"][section][name]

    def variants(self, schema):
        schema = self.resolve(schema)
        if "anyOf" not in schema:
            return [schema]
        return [variant for member in schema["anyOf"] for variant in self.variants(member)]

    def value(self, name, schema, given, required=False):
        offer = self.offers[name] = Offer(given=given, required=required)
        for variant in self.variants(schema):
            if "discriminator" in variant:  # an event, whose types are read once, by `events`
                offer.types.append("event")
                continue
            offer.types += [variant["type"]] if "type" in variant else []
            offer.choices += variant.get("enum", [])
            offer.limits |= {limit: variant[limit] for limit in _LIMITS if limit in variant}
            self.members(name, variant, given)

    def members(self, name, schema, given):
        for field, member in schema.get("properties", {}).items():
            self.value(f"{name}{WITHIN}{field}", member, given, required=field in schema.get("required", ()))
        for index, member in enumerate(schema.get("prefixItems", ())):
            self.value(f"{name}{WITHIN}{index}", member, given)
        for keyword in ("items", "additionalProperties"):
            if isinstance(schema.get(keyword), dict):
                self.value(f"{name}{WITHIN}each", schema[keyword], given)

    def route(self, name, operation):
        self.offers[name] = Offer()
        for parameter in operation.get("parameters", ()):
            label = f"{name}{WITHIN}{parameter['in']} {parameter['name']}"
            self.value(label, parameter["schema"], given=True, required=parameter.get("required", False))
        body = operation.get("requestBody", {})
        for media, content in body.get("content", {}).items():
            self.value(f"{name}{WITHIN}{media}", content["schema"], given=True, required=body.get("required", False))
        for status, answer in operation["responses"].items():
            for media, content in self.resolve(answer).get("content", {}).items():
                label = f"{name}{WITHIN}{status} {media}" if status < "400" else f"problem {status}"
                self.value(label, content["schema"], given=False)

    def events(self):
        for kind, reference in self.document["components"]["schemas"]["Event"]["discriminator"]["mapping"].items():
            self.value(f"event {kind}", {"$ref": reference}, given=False)


def schema_offers(document):
    reader = _Reader(document)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            reader.route(f"{method.upper()} {path}", operation)
    reader.events()
    reader.value("socket frame", {"$ref": "#/components/schemas/Frame"}, given=False)
    return reader.offers
