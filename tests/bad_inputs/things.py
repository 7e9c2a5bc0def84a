"""What the server holds now, in place of what it held when the script was recorded."""

import re
from collections import defaultdict, deque
from dataclasses import replace

from tests.bad_inputs.script import ID

_HOME = re.compile(r"/(matches|tournaments|seasons|deals)/(\w{29})")
_REMEMBERED = 300


class Things:
    def __init__(self, script, lot):
        self._lot = lot
        self._script = script
        self._now = {}
        self._renewed = set()
        self._kinds = {}
        """Of each id that has been in a path: its match or tournament, and the word before it."""
        self._by_kind = defaultdict(list)
        self._homes = defaultdict(list)
        self._any = deque(["0" * 29], _REMEMBERED)
        self._cursors = defaultdict(lambda: deque(maxlen=8))
        self.tokens = deque([None], 12)
        sent = {text for step in script for text in _sent_in(step)}
        self._given = {
            id(step): [(place, text) for place, text in _texts(step.answer) if _made(text, sent)]
            for step in script
        }

    def begin_pass(self, number):
        """Everything will be made again, by accounts with new names."""
        self._renewed.clear()
        self._homes.clear()
        for step in self._script:
            if step.target.takes_a_name and (name := step.body.get("name")):
                self._now[name] = f"{name} {number}"

    def current(self, step):
        """The step with today's ids, tokens, codes and names."""
        path = "/".join(map(self.renamed, step.path.split("/")))
        token, query, body = map(self.renamed, (step.token, step.query, step.body))
        if home := _HOME.search(path):
            if home[2] not in self._homes[home[1]]:
                self._homes[home[1]].append(home[2])
            for word, child in re.findall(r"(\w+)/(\w{29})", path[home.end() :]):
                self._kinds[child] = home[2], word
                self._by_kind[home[2], word].append(child)
        if token not in self.tokens:
            self.tokens.append(token)
        return replace(step, path=path, token=token, query=query, body=body)

    def renamed(self, value):
        if isinstance(value, dict):
            return {self.renamed(key): self.renamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.renamed(each) for each in value]
        if isinstance(value, str):
            return ":".join(self._now.get(part, part) for part in value.split(":"))
        return value

    def learn(self, step, answer):
        """Take what stands in this answer where the recorded one had something that is used."""
        found = dict(_texts(answer)) if self._given[id(step)] else {}
        for place, recorded in self._given[id(step)]:
            if recorded not in self._renewed and place in found:
                self._renewed.add(recorded)
                self._now[recorded] = found[place]
                self._any.append(found[place])

    def note_cursor(self, target, cursor):
        self._cursors[target.name].append(str(cursor))

    def known(self, step, like):
        """For `Mutator`: mostly something that belongs where the step goes, or else anything."""
        lot, home = self._lot, _HOME.search(step.path)
        if like == "cursor":
            cursors = self._cursors[step.target.name] or lot.choice(list(self._cursors.values()))
            return lot.choice(cursors or self._any)
        if like == "match":
            fitting = self._homes["matches"]
        else:
            word = self._kinds.get(like, (None, "entries"))[1]
            fitting = home and self._by_kind.get((home[2], word))
        return lot.choice(fitting if fitting and lot.random() < 0.75 else self._any)

    def elsewhere(self, step):
        """The same request about another match, tournament, season or deal, whatever its status."""
        lot = self._lot
        if isinstance(step.body, dict) and not step.path and "match" in step.body:
            return replace(step, body=step.body | {"match": self.known(step, "match")})
        if not (home := _HOME.search(step.path)) or not self._homes[home[1]]:
            return step
        other, moved = lot.choice(self._homes[home[1]]), {}

        def move(value):
            if isinstance(value, dict):
                return {move(key): move(each) for key, each in value.items()}
            if isinstance(value, list):
                return [move(each) for each in value]
            if not (isinstance(value, str) and ID.fullmatch(value)):
                return value
            fitting = self._by_kind.get((other, self._kinds.get(value, (None, "entries"))[1]), ())
            unused = [each for each in fitting if each not in moved.values()]
            return moved.setdefault(value, lot.choice(unused or [value]))

        moved[home[2]] = other
        return replace(step, path="/".join(move(step.path.split("/"))), body=move(step.body))


def _texts(value, place=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(each, (*place, key))
    elif isinstance(value, str):
        yield place, value


def _sent_in(step):
    yield from (step.token, step.appoints, *step.path.split("/"))
    for place, text in _texts([step.query, step.body]):
        yield from text.split(":")
        yield from place
    yield from ID.findall(str(step.body))


def _made(text, sent):
    """Whether it is an id, a token or a code that the server made and a later step sends."""
    return text in sent and bool(re.fullmatch(r"(?=.*[\dA-Z])[\w-]{16,}", text))
