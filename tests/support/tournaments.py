"""A tournament on a real server, driven by its entries' names."""

from tests.support.wire import eventually


class Cup:
    def __init__(self, organiser, tournament):
        self.organiser = organiser
        self.id = tournament["id"]
        self.path = f"/v1/tournaments/{self.id}"
        self.ids = {}
        self.codes = {}
        self.players = {}

    @classmethod
    async def new(cls, site, format="swiss", **settings):
        organiser = await site.guest()
        body = {"name": "Cup", "game": "farkle", "format": format, **settings}
        return cls(organiser, await organiser.post("/v1/tournaments", body))

    @classmethod
    async def offline(cls, site, format, names, *, start=True, **settings):
        """With entries added by name, seeded in this order."""
        cup = await cls.new(site, format, online=False, **settings)
        await cup.add(*names)
        if start:
            await cup.post("start")
        return cup

    @classmethod
    async def online(cls, site, format, names, *, start=True, **settings):
        """With a guest for each name, and matches that are soon over."""
        cup = await cls.new(site, format, **{"options": {"target": 1000, "entry": 0}, **settings})
        for name in names:
            await cup.enter(await site.guest(name))
        if start:
            await cup.post("start")
        return cup

    async def add(self, *names):
        for name in names:
            self._note(await self.post("entries", name=name))

    async def enter(self, player):
        entry = await player.post(f"{self.path}/entries")
        self._note(entry)
        self.players[entry["name"]] = player

    async def upload(self, content, **query):
        path = f"{self.path}/entries/import"
        return await self.organiser.request("POST", path, content=content, params=query)

    def _note(self, entry):
        self.ids[entry["name"]] = entry["id"]
        self.codes[entry["name"]] = entry["claim_code"]

    def entry(self, name):
        return f"{self.path}/entries/{self.ids[name]}"

    async def state(self):
        return await self.organiser.get(self.path)

    async def post(self, action, **body):
        return await self.organiser.post(f"{self.path}/{action}", body)

    async def refusal(self, method, action="", **body):
        """The status and detail of a call that must fail."""
        path = f"{self.path}/{action}".rstrip("/")
        response = await self.organiser.request(method, path, body)
        assert response.is_client_error, response.text
        return response.status_code, response.json()["detail"]

    async def all(self, field, **query):
        found, cursor = [], {}
        while True:
            page = await self.organiser.get(f"{self.path}/{field}", **query, **cursor)
            found += page[field]
            if page["next"] is None:
                return found
            cursor = {"cursor": page["next"]}

    async def names(self, round):
        return ["".join(p["names"]) for p in await self.all("pairings", round=round)]

    async def open(self):
        return [p for p in await self.all("pairings") if p["status"] == "playing"]

    async def pairing(self, name, round=None):
        """An entry's pairing in a round, or its latest."""
        found = await self.all("pairings", entry=self.ids[name])
        return [p for p in found if round in (None, p["round"])][-1]

    async def match(self, name):
        """The match that an entry is to play, once there is one."""
        player = self.players[name]

        async def ready():
            match = (await player.get(f"{self.path}/me"))["match"]
            return (
                match and (await player.site.nobody.state(match))["status"] == "playing" and match
            )

        return await eventually(ready)

    async def attempt(self, pairing, winners="", forfeits="", totals=None, **body):
        body |= {
            "winners": [self.ids[name] for name in winners],
            "forfeits": [self.ids[name] for name in forfeits],
            "totals": {self.ids[name]: total for name, total in (totals or {}).items()},
        }
        path = f"{self.path}/pairings/{pairing['id']}/result"
        return await self.organiser.request("PUT", path, body)

    async def result(self, winners="", forfeits="", totals=None, round=None, **body):
        """Enter a result for the pairing of those named, whose names are single letters."""
        pairing = await self.pairing([*winners, *forfeits, *(totals or ())][0], round)
        response = await self.attempt(pairing, winners, forfeits, totals, **body)
        assert response.is_success, response.text
        return response.json()

    async def finish_round(self):
        """Whoever comes first in the alphabet wins."""
        for pairing in await self.open():
            assert (await self.attempt(pairing, [min(pairing["names"])])).is_success

    async def points(self):
        return {row["name"]: row["points"] for row in await self.all("standings")}

    async def ranks(self):
        return [(row["rank"], row["name"]) for row in await self.all("standings")]

    async def reaches(self, **wanted):
        async def reached():
            state = await self.state()
            return wanted.items() <= state.items() and state

        return await eventually(reached)
