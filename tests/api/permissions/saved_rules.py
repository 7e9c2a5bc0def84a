from tests.api.permissions import Sample

ROUTES = """
GET    /v1/me/rules                                         401 200 200 200 403
PUT    /v1/me/rules                                         401 200 200 403 403
DELETE /v1/me/rules/{rules_id}                              401 404 404 403 403
"""


async def samples(scene):
    rules = {"game": "farkle", "name": "Hers", "options": {"target": 5000}}
    saved = await scene.ada.put("/v1/me/rules", rules)
    return {"/me/rules": Sample(rules), "/{rules_id}": Sample(ids={"rules_id": saved["id"]})}
