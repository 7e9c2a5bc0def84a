from tests.api.permissions import Sample

ROUTES = """
GET    /v1/me/webhooks                                      401 200 200 403 403
POST   /v1/me/webhooks                                      401 201 201 403 403
POST   /v1/me/webhooks/{webhook_id}/test                    401 404 404 403 403
DELETE /v1/me/webhooks/{webhook_id}                         401 404 404 403 403
GET    /v1/tournaments/{id}/webhooks                        401 404 403 403 403
POST   /v1/tournaments/{id}/webhooks                        401 404 403 403 403
POST   /v1/tournaments/{id}/webhooks/{webhook_id}/test      401 404 403 403 403
DELETE /v1/tournaments/{id}/webhooks/{webhook_id}           401 404 403 403 403
GET    /v1/webhooks                                         401 403 403 403 403
POST   /v1/webhooks                                         401 403 403 403 403
POST   /v1/webhooks/{webhook_id}/test                       401 403 403 403 403
DELETE /v1/webhooks/{webhook_id}                            401 403 403 403 403
"""


async def samples(scene):
    webhook = {"url": "https://bot.example/hook"}
    hers = Sample(ids={"webhook_id": (await scene.ada.post("/v1/me/webhooks", webhook))["id"]})
    return {"/webhooks": Sample(webhook), "/{webhook_id}": hers, "/test": hers}
