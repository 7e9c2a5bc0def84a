from tests.api.permissions import Sample

ROUTES = """
POST   /v1/seasons                                          401 201 201 403 403
GET    /v1/seasons                                          200 200 200 200 403
GET    /v1/me/seasons                                       401 200 200 200 403
GET    /v1/seasons/{id}                                     200 404 200 200 403
PATCH  /v1/seasons/{id}                                     401 404 403 403 403
DELETE /v1/seasons/{id}                                     401 404 403 403 403
GET    /v1/seasons/{id}/standings                           200 404 200 200 403
GET    /v1/seasons/{id}/events                              200 404 200 200 403
POST   /v1/seasons/{id}/events                              401 404 403 403 403
DELETE /v1/seasons/{id}/events/{tournament}                 401 404 403 403 403
GET    /v1/seasons/{id}/members                             200 404 200 200 403
POST   /v1/seasons/{id}/members                             401 404 403 403 403
POST   /v1/seasons/{id}/members/import                      401 404 403 403 403
PATCH  /v1/seasons/{id}/members/{member}                    401 404 403 403 403
DELETE /v1/seasons/{id}/members/{member}                    401 404 403 403 403
POST   /v1/seasons/{id}/members/{member}/merge              401 404 403 403 403
GET    /v1/tournaments/{id}/season                          200 404 200 200 403
"""


async def samples(scene):
    season = await scene.ada.post("/v1/seasons", {"name": "Winter", "visibility": scene.visibility})
    await scene.ada.post(f"/v1/seasons/{season['id']}/events", {"tournament": scene.tournament})
    ids = {"id": season["id"], "tournament": scene.tournament, "member": scene.entry}
    bare = ("/{id}", "/standings", "/events", "/{tournament}", "/{member}")
    return dict.fromkeys(bare, Sample(ids=ids)) | {
        "/v1/seasons": Sample({"name": "Spring"}),
        "/members": Sample({"name": "Flo"}, ids=ids),
        "/import": Sample(content=b"name\nFlo\n", ids=ids),
        "/merge": Sample({"into": scene.entry}, ids=ids),
    }
