from tests.api.permissions import Sample
from tests.support.practice import play_badly

ROUTES = """
POST   /v1/me/reviews                                       401 200 200 403 403
GET    /v1/me/trends/{game}                                 401 200 200 200 403
GET    /v1/me/practice                                      401 200 200 200 403
GET    /v1/me/practice/{match_id}/{seq}                     401 404 404 200 403
POST   /v1/me/practice/{match_id}/{seq}                     401 404 404 403 403
"""


async def samples(scene):
    match = await play_badly(scene.ada, turns=1)
    await scene.ada.post("/v1/me/reviews", {"match": match})
    worst = (await scene.ada.get("/v1/me/practice", match=match))["positions"][0]
    answer = {"action": {"type": "score", "category": "chance"}}
    return {
        "/me/trends/{game}": Sample(ids={"game": "farkle"}),
        "/{match_id}/{seq}": Sample(answer, ids={"match_id": match, "seq": worst["seq"]}),
    }
