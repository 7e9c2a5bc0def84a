from tests.api.permissions import Sample

ROUTES = """
POST   /v1/games/poker_dice_bonus/score                     200 200 200 200 403
GET    /v1/games/poker_dice_bonus/odds                      200 200 200 200 403
POST   /v1/games/poker_dice_bonus/advice                    200 200 200 200 403
POST   /v1/games/yatzy/score                                200 200 200 200 403
GET    /v1/games/yatzy/odds                                 200 200 200 200 403
POST   /v1/games/yatzy/advice                               200 200 200 200 403
"""


async def samples(scene):
    question = Sample({"objective": "turn", "sheet": {"ones": 3}})
    routes = {"advice": question, "score": Sample({"dice": [1, 2, 3, 4, 5]})}
    return {
        f"/{game}/{route}": sample
        for game in ("poker_dice_bonus", "yatzy")
        for route, sample in routes.items()
    }
