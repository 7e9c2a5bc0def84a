from tests.api.permissions import Sample

ROUTES = """
GET    /v1/games/poker_dice/odds                            200 200 200 200 403
GET    /v1/games/farkle/odds                                200 200 200 200 403
POST   /v1/games/poker_dice/advice                          200 200 200 200 403
POST   /v1/games/farkle/advice                              200 200 200 200 403
GET    /v1/matches/{id}/advice                              401 404 403 403 403
GET    /v1/matches/{id}/analysis                            409 404 409 409 403
"""


async def samples(scene):
    return {
        "/poker_dice/advice": Sample({"objective": "turn", "open": ["chance"]}),
        "/farkle/advice": Sample({"objective": "turn"}),
    }
