from tests.api.permissions import Sample

ROUTES = """
GET    /v1/tournaments/{id}/pairings                        200 404 200 200 403
GET    /v1/tournaments/{id}/pairings/{pairing}              200 404 200 200 403
PUT    /v1/tournaments/{id}/pairings/{pairing}/result       401 404 403 403 403
DELETE /v1/tournaments/{id}/pairings/{pairing}/result       401 404 403 403 403
PUT    /v1/tournaments/{id}/pairings/{pairing}/postponement 401 404 403 403 403
DELETE /v1/tournaments/{id}/pairings/{pairing}/postponement 401 404 403 403 403
GET    /v1/tournaments/{id}/standings                       200 404 200 200 403
GET    /v1/tournaments/{id}/crosstable                      200 404 200 200 403
GET    /v1/tournaments/{id}/bracket                         200 404 200 200 403
"""


async def samples(scene):
    return {"/result": Sample({"winners": [scene.entry]})}
