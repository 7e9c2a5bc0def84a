from tests.api.permissions import Sample

ROUTES = """
GET    /v1/tournaments/{id}/cut                             200 404 200 200 403
PUT    /v1/tournaments/{id}/cut                             401 404 403 403 403
POST   /v1/tournaments/{id}/cut/replace                     401 404 403 403 403
GET    /v1/tournaments/{id}/apart                           401 404 403 403 403
PUT    /v1/tournaments/{id}/apart                           401 404 403 403 403
POST   /v1/tournaments/{id}/swap                            401 404 403 403 403
PUT    /v1/tournaments/{id}/entries/{entry}/pause           401 404 403 403 403
DELETE /v1/tournaments/{id}/entries/{entry}/pause           401 404 403 403 403
"""


async def samples(scene):
    final = {"take": 2, "format": "single_elimination"}
    await scene.ada.patch(f"/v1/tournaments/{scene.tournament}", {"then": [final]})
    two = {"entries": [scene.entry, scene.entry]}
    return {
        "/cut": Sample(two),
        "/replace": Sample({"entry": scene.entry}),
        "/apart": Sample({"groups": []}),
        "/swap": Sample(two),
    }
