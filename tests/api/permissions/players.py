from tests.api.permissions import Sample

ROUTES = """
GET    /v1/accounts                                         200 200 200 200 403
GET    /v1/accounts/{account_id}                            200 200 200 200 403
GET    /v1/accounts/{account_id}/matches                    200 200 200 200 403
GET    /v1/accounts/{account_id}/ratings/{game}             200 200 200 200 403
GET    /v1/accounts/{account_id}/versus/{other_id}          200 200 200 200 403
GET    /v1/leaderboards/{game}                              200 200 200 200 403
"""


async def samples(scene):
    return {
        "/v1/accounts": Sample(query={"name": "Ada"}),
        "/{other_id}": Sample(ids={"other_id": scene.ada.id}),
    }
