from tests.api.permissions import Sample

ROUTES = """
GET    /v1/tournaments/{id}/invitations                     401 404 403 403 403
PUT    /v1/tournaments/{id}/invitations/{account}           401 404 403 403 403
DELETE /v1/tournaments/{id}/invitations/{account}           401 404 403 403 403
POST   /v1/tournaments/{id}/entries/{entry}/claim-link      401 404 403 403 403
POST   /v1/tournaments/{id}/claim-links                     401 404 403 403 403
POST   /v1/claims/preview                                   200 200 200 200 403
POST   /v1/claims                                           401 200 200 403 403
"""


async def samples(scene):
    code = Sample({"code": scene.claim_code})
    return {"/claims/preview": code, "/claims": code}
