"""What a client written against one specification would trip over in another."""

from dicehall.api.specs.schemas import DEFAULT, KNOWN_VALUES

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_FORMS = ("pattern", "format", "multipleOf")
# Which access lets in everyone that another did.
_WIDER = {
    "read": (),
    "play": ("read",),
    "organise": ("read",),
    "login": ("read", "play", "organise"),
}


def openapi_breaks(old, new):
    comparison = _Comparison(old, new)
    found = list(comparison.names())
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            after = new["paths"].get(path, {}).get(method)
            breaks = ["is gone"] if after is None else comparison.operation(before, after)
            found += (f"{method.upper()} {path}: {each}" for each in breaks)
    for code, example in old["components"]["examples"].items():
        status = example["value"]["status"]
        if new["components"]["examples"].get(code, {}).get("value", {}).get("status") != status:
            found.append(f"error {code}: is no longer a {status}")
    return found


def asyncapi_breaks(old, new):
    comparison = _Comparison(old, new)
    found = list(comparison.names())
    if old["channels"]["socket"]["address"] != new["channels"]["socket"]["address"]:
        found.append("the socket has moved")
    for name, before in old["operations"].items():
        after = new["operations"].get(name)
        breaks = ["is gone"] if after is None else comparison.message(before, after)
        found += (f"{name}: {each}" for each in breaks)
    return found


class _Comparison:
    def __init__(self, old, new):
        self._old, self._new = old, new
        self._compared = {}

    def names(self):
        """They are the names of types in generated clients."""
        gone = self._old["components"]["schemas"].keys() - self._new["components"]["schemas"].keys()
        return (f"schema {name}: is gone" for name in sorted(gone))

    def operation(self, old, new):
        if old["operationId"] != new["operationId"]:
            yield "has another operationId"
        before, after = _access(old), _access(new)
        if after not in (before, "public", *_WIDER.get(before, ())):
            yield f"now needs {after}"
        yield from self._fields(_parameters(old), _parameters(new), "parameters", sent=True)
        before, after = old.get("requestBody", {}), new.get("requestBody", {})
        if after.get("required") and not before.get("required"):
            yield "now needs a body"
        yield from self._content(before, after, "request", sent=True)
        for status, before in old["responses"].items():
            if status.startswith("2") and status not in new["responses"]:
                yield f"no longer answers {status}"
            elif status in new["responses"]:
                before, after = (
                    _follow(self._old, before),
                    _follow(self._new, new["responses"][status]),
                )
                yield from self._content(before, after, status, sent=False)
                for header in before.get("headers", {}).keys() - after.get("headers", {}).keys():
                    yield f"{status} has lost {header}"

    def message(self, old, new):
        before, after = (
            _follow(self._old, old["messages"][0]),
            _follow(self._new, new["messages"][0]),
        )
        sent = old["action"] == "receive"
        yield from self._schema(before["payload"], after["payload"], "payload", sent)
        replies = new.get("reply", {}).get("messages", ())
        if any(reply not in replies for reply in old.get("reply", {}).get("messages", ())):
            yield "has another reply"

    def _content(self, old, new, place, sent):
        for media, before in old.get("content", {}).items():
            if (after := new.get("content", {}).get(media)) is None:
                yield f"{place} is no longer {media}"
            else:
                # A file of bytes has no schema.
                schemas = before.get("schema", {}), after.get("schema", {})
                yield from self._schema(*schemas, place, sent)

    def _schema(self, old, new, place, sent):
        """What is `sent` may only be accepted more widely. What is got may only gain fields."""
        for key in (DEFAULT, "default"):
            if sent and key in old and old[key] != new.get(key):
                yield f"{place} has another default"
        if "$ref" not in old or "$ref" not in new:
            yield from self._choices(old, new, place, sent)
            return
        # A named schema is used in many places, and has the same breaks in each.
        pair = old["$ref"], new["$ref"], sent
        if pair not in self._compared:
            self._compared[pair] = list(self._choices(old, new, "", sent))
        yield from (place + each for each in self._compared[pair])

    def _choices(self, old, new, place, sent):
        before, after = _branches(self._old, old), _branches(self._new, new)
        for branch in before:
            if branch.get("type") == "null" and not sent:
                continue
            alike = [each for each in after if _covers(each, branch, sent)]
            outcomes = [list(self._branch(branch, each, place, sent)) for each in alike]
            yield from min(outcomes, key=len, default=[f"{place} is no longer {_kind(branch)}"])
        # A new shape of object may join a union, as a new game's table would.
        for branch in () if sent else after:
            if not any(_covers(each, branch, True) for each in before):
                yield f"{place} may now be {_kind(branch)}"

    def _branch(self, old, new, place, sent):
        wide, narrow = (new, old) if sent else (old, new)
        for key in (*_FLOORS, *_CEILINGS, *_FORMS):
            if key in wide and _shuts_out(key, wide[key], narrow):
                yield f"{place} has another {key}"
        allowed, used = _values(wide), _values(narrow)
        if allowed is not None and (used is None or not used <= allowed):
            yield f"{place} has other values"
        if lost := set(old.get(KNOWN_VALUES, ())) - set(new.get(KNOWN_VALUES, ())):
            yield f"{place} has lost {', '.join(map(str, sorted(lost)))}"
        yield from self._fields(old, new, place, sent)
        for key in ("items", "additionalProperties", "propertyNames"):
            if _part(old, key) or _part(new, key):
                yield from self._schema(_part(old, key), _part(new, key), f"{place}[]", sent)

    def _fields(self, old, new, place, sent):
        for name, before in old.get("properties", {}).items():
            if (after := new.get("properties", {}).get(name)) is None:
                yield f"{place}.{name} is gone"
            else:
                yield from self._schema(before, after, f"{place}.{name}", sent)
        before, after = set(old.get("required", ())), set(new.get("required", ()))
        for name in sorted(
            after - before if sent else (before - after) & new.get("properties", {}).keys()
        ):
            yield f"{place}.{name} is now {'required' if sent else 'optional'}"


def _access(operation):
    return "public" if {} in operation["security"] else operation["security"][0]["bearer"][0]


def _parameters(operation):
    """As if they were the fields of an object."""
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _follow(document, node):
    while reference := node.get("$ref"):
        node = document
        for key in reference.split("/")[1:]:
            node = node[key]
    return node


def _branches(document, schema):
    schema = _follow(document, schema)
    if "properties" in schema:  # they hold whichever of its choices applies
        return [schema]
    choices = schema.get("anyOf") or schema.get("oneOf")
    return [b for each in choices for b in _branches(document, each)] if choices else [schema]


def _part(schema, key):
    """The schema of a list's items, or of a map's keys or values."""
    if key == "additionalProperties" and schema.get("patternProperties"):
        return next(iter(schema["patternProperties"].values()))
    return schema[key] if isinstance(schema.get(key), dict) else {}


def _kind(branch):
    return branch.get("type", "anything")


def _covers(branch, other, widely):
    wider = {"anything", "number"} if _kind(other) == "integer" else {"anything"}
    return _kind(branch) == _kind(other) or (widely and _kind(branch) in wider)


def _values(branch):
    if "const" in branch:
        return {branch["const"]}
    return set(branch["enum"]) if "enum" in branch else None


def _shuts_out(key, limit, branch):
    if key in branch:
        return _excludes(key, limit, branch[key])
    # A list of numbers may become a range that holds them all.
    values = _values(branch)
    if values is None or key not in ("minimum", "maximum", "multipleOf"):
        return True
    return any(v % limit if key == "multipleOf" else _excludes(key, limit, v) for v in values)


def _excludes(key, limit, other):
    """Whether `limit` shuts out something that `other` lets in."""
    if key in _FORMS:
        return limit != other
    return limit > other if key in _FLOORS else limit < other
