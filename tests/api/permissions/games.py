from tests.api.permissions import Sample

ROUTES = """
GET    /v1/games                                            200 200 200 200 403
POST   /v1/games/{game}/rules                               200 200 200 200 403
POST   /v1/games/poker_dice/score                           200 200 200 200 403
POST   /v1/games/farkle/score                               200 200 200 200 403
"""


async def samples(scene):
    return {"/score": Sample({"dice": [1, 2, 3, 4, 5]}), "/rules": Sample(ids={"game": "farkle"})}
