from tests.api.permissions import Sample

ROUTES = """
PUT    /v1/tournaments/{id}/pairings/{pairing}/report       401 404 403 403 403
DELETE /v1/tournaments/{id}/pairings/{pairing}/report       401 404 403 403 403
"""


async def samples(scene):
    return {"/report": Sample({"winners": [scene.entry]})}
