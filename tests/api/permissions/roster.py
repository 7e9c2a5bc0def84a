from tests.api.permissions import Sample

ROUTES = """
GET    /v1/me/roster                                        401 200 200 200 403
GET    /v1/me/roster/{slot}                                 401 200 200 200 403
DELETE /v1/me/roster/{slot}                                 401 204 204 403 403
"""


async def samples(scene):
    return {"/{slot}": Sample(ids={"slot": 0})}
