from tests.api.permissions import Sample

ROUTES = """
GET    /v1/me/tournaments                                   401 200 200 200 403
POST   /v1/tournaments                                      401 201 201 403 403
GET    /v1/tournaments                                      200 200 200 200 403
GET    /v1/tournaments/{id}                                 200 404 200 200 403
PATCH  /v1/tournaments/{id}                                 401 404 403 403 403
GET    /v1/tournaments/{id}/me                              401 404 200 200 403
GET    /v1/tournaments/{id}/audit                           401 404 403 403 403
POST   /v1/tournaments/{id}/start                           401 404 403 403 403
POST   /v1/tournaments/{id}/advance                         401 404 403 403 403
POST   /v1/tournaments/{id}/undo                            401 404 403 403 403
POST   /v1/tournaments/{id}/pause                           401 404 403 403 403
POST   /v1/tournaments/{id}/resume                          401 404 403 403 403
POST   /v1/tournaments/{id}/cancel                          401 404 403 403 403
PUT    /v1/tournaments/{id}/organisers/{account}            401 404 403 403 403
DELETE /v1/tournaments/{id}/organisers/{account}            401 404 403 403 403
"""

MESSAGES = """
watch        200 404 200 200
unwatch      200 200 200 200
"""


async def samples(scene):
    topic = Sample({"topic": f"tournament:{scene.tournament}"})
    return {"/tournaments": Sample(scene.tournament_settings), "watch": topic, "unwatch": topic}
