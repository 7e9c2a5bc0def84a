from tests.api.permissions import Sample

ROUTES = """
POST   /v1/deals                                            401 201 201 403 403
GET    /v1/deals/daily                                      200 200 200 200 403
GET    /v1/me/deals                                         401 200 200 200 403
GET    /v1/tournaments/{id}/deals                           200 404 200 200 403
GET    /v1/deals/{id}                                       200 200 200 200 403
POST   /v1/deals/{id}/attempts                              401 200 200 403 403
POST   /v1/deals/{id}/close                                 401 403 403 403 403
GET    /v1/deals/{id}/results                               200 200 200 200 403
GET    /v1/deals/{id}/comparison                            409 409 409 409 403
"""


async def samples(scene):
    ids = {"id": (await scene.ada.post("/v1/deals", {"game": "poker_dice"}))["id"]}
    return dict.fromkeys(("/{id}", "/attempts", "/close", "/results"), Sample(ids=ids)) | {
        "/v1/deals": Sample({"game": "poker_dice"}),
        "/comparison": Sample(query={"first": scene.match, "second": scene.match}, ids=ids),
    }
