"""Changes to a JSON value, guided by its schema: some just inside its bounds, some far outside."""

import re
from functools import cache

from dicehall.api import specs
from tests.bad_inputs import values
from tests.bad_inputs.script import ID

_LONGEST_LIST = 70
# Thousands of computer players are a valid request, which takes seconds.
_MOST = {"count": 5}


@cache
def _schemas():
    return specs.asyncapi()["components"]["schemas"] | specs.openapi()["components"]["schemas"]


@cache
def _options():
    """The specifications leave `options` open, since its fields depend on the game."""
    games = [each for name, each in _schemas().items() if name.endswith("Options")]
    fields = {key: field for each in games for key, field in each["properties"].items()}
    return {"type": "object", "properties": {k: v for k, v in fields.items() if k != "options"}}


def fields_of(schema):
    return _resolved(schema or {}).get("properties", {})


def _resolved(schema):
    return _schemas()[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


class Mutator:
    """`known(like)` gives a real id, token or cursor, perhaps of the same kind as `like`."""

    def __init__(self, lot, known):
        self.lot = lot
        self.known = known

    def changed(self, value, schema, name=""):
        """A copy of the value with one change, at any depth."""
        lot, schema = self.lot, self._branch(schema, value)
        if isinstance(value, dict) and lot.random() < 0.95:
            return self._changed_object(value, schema)
        if isinstance(value, list) and value and lot.random() < 0.8:
            return self._changed_list(value, schema.get("items", {}))
        draw = lot.random()
        if draw < 0.25:
            return values.anything(lot)
        if isinstance(value, str) and draw < 0.7:
            return self.changed_text(value, name)
        if isinstance(value, int | float) and draw < 0.6:
            return lot.choice(values.NUMBERS)
        return self.extreme(schema, name)

    def changed_text(self, text, name=""):
        lot = self.lot
        draw, at = lot.random(), lot.randrange(len(text) + 1)
        if draw < 0.4 and ID.search(text):
            return ID.sub(lambda found: self.known(found[0]), text)
        if draw < 0.4 and text.startswith("http"):
            return lot.choice(values.ADDRESSES)
        if draw < 0.4 and (numbers := list(re.finditer(r"\d+", text))):
            start, end = lot.choice(numbers).span()
            return f"{text[:start]}{lot.choice(values.INTEGERS)}{text[end:]}"
        if draw < 0.7:
            return text[:at] + lot.choice(values.CHARACTERS) + text[at + lot.randrange(2) :]
        if draw < 0.8:
            return lot.choice((text[:at], text.upper(), text * 2, self.known(name)))
        return lot.choice(values.TEXTS)

    def _changed_object(self, value, schema):
        lot, fields = self.lot, schema.get("properties", {})
        draw, key = lot.random(), lot.choice(list(value)) if value else None
        absent = [name for name in fields if name not in value]
        if absent and (draw < 0.4 or key is None) and draw < 0.9:
            names = lot.sample(absent, min(len(absent), lot.choice((1, 1, 1, 2, 4))))
            added = {name: self.extreme(fields[name], name) for name in names}
            if lot.random() < 0.5:
                added[names[0]] = self.changed(added[names[0]], fields[names[0]], names[0])
            return value | added
        if key is None or draw > 0.96:
            return value | {lot.choice(values.TEXTS): values.anything(lot)}
        if draw > 0.92:
            return value | {values.Again(key): lot.choice((value[key], values.anything(lot)))}
        if draw > 0.87:
            return {name: each for name, each in value.items() if name is not key}
        if draw > 0.7 and not fields:
            return {self.changed_text(k) if k is key else k: each for k, each in value.items()}
        return value | {key: self.changed(value[key], fields.get(key) or _entry(schema), key)}

    def _changed_list(self, value, items):
        lot = self.lot
        draw, at = lot.random(), lot.randrange(len(value))
        if draw < 0.6:
            return [*value[:at], self.changed(value[at], items), *value[at + 1 :]]
        if draw < 0.8:
            return value + [value[at]] * lot.choice((1, 1, 1, 2, 7, _LONGEST_LIST))
        return lot.choice((value[:at], value[::-1], [*value, self.extreme(items)]))

    def extreme(self, schema, name=""):
        """A value of the right type, at or just beyond an edge of what is allowed."""
        lot, schema = self.lot, self._branch(schema)
        if "const" in schema or "enum" in schema:
            return lot.choice(schema.get("enum") or [schema["const"]])
        match schema.get("type"):
            case "integer" | "number":
                return self._extreme_number(schema, name)
            case "string":
                return self._extreme_text(schema, name)
            case "boolean":
                return lot.random() < 0.5
            case "array":
                least, most = schema.get("minItems", 0), schema.get("maxItems", 3)
                length = lot.choice((least, least, least + 1, least + 2, min(most, _LONGEST_LIST)))
                return [self.extreme(schema.get("items", {})) for _ in range(length)]
            case "object" if fields := schema.get("properties"):
                chosen = [*schema.get("required", ()), lot.choice(list(fields))]
                return {key: self.extreme(fields[key], key) for key in chosen}
            case "object":
                keys = {"type": "string", **schema.get("propertyNames", {})}
                size = lot.choice((0, 1, 2, 2, 20))
                return {self.extreme(keys): self.extreme(_entry(schema)) for _ in range(size)}
        return values.anything(lot)

    def _extreme_number(self, schema, name):
        lot = self.lot
        least = schema.get("minimum", schema.get("exclusiveMinimum", -(2**63)))
        most = schema.get("maximum", schema.get("exclusiveMaximum", lot.choice(values.INTEGERS)))
        if lot.random() < 0.12:
            return lot.choice((least - 1, most + 1))
        most = _MOST.get(name, most - ("exclusiveMaximum" in schema))
        step = schema.get("multipleOf", 1 if schema["type"] == "integer" else 0.25)
        return lot.choice((least, most, most, min(most, least + step * lot.randint(1, 6))))

    def _extreme_text(self, schema, name):
        lot, longest = self.lot, schema.get("maxLength", 300)
        if schema.get("format") == "date-time":
            return lot.choice(values.TIMES)
        if longest == 128 or name == "cursor" or name.endswith(("code", "token")):
            return self.known(name)
        if lot.random() < 0.4:
            return lot.choice("aé🎲İ\ufdfa9") * lot.choice((1, longest, longest, longest + 1))
        return f"Ann{lot.choice(values.CHARACTERS)}{lot.randrange(1000)}"

    def _branch(self, schema, value=None):
        """Of a union, a branch that fits the value, or else any but null."""
        schema = _resolved(schema)
        while union := schema.get("anyOf") or schema.get("oneOf"):
            branches = [_resolved(each) for each in union if each.get("type") != "null"]
            fitting = [each for each in branches if _has_tag_of(each, value)]
            schema = self.lot.choice(fitting or branches)
        return _options() if schema.get("additionalProperties") is True else schema


def _has_tag_of(schema, value):
    return isinstance(value, dict) and any(
        "const" in field and value.get(name) == field["const"]
        for name, field in schema.get("properties", {}).items()
    )


def _entry(schema):
    """The schema of a mapping's values."""
    patterns = schema.get("patternProperties", {}).values()
    return schema.get("additionalProperties") or next(iter(patterns), {})
