from tests.api.permissions import Sample

ROUTES = """
PUT    /v1/tournaments/{id}/seeding                         401 404 403 403 403
GET    /v1/tournaments/{id}/entries                         200 404 200 200 403
POST   /v1/tournaments/{id}/entries                         401 404 201 403 403
POST   /v1/tournaments/{id}/entries/bots                    401 404 403 403 403
GET    /v1/tournaments/{id}/entries/{entry}                 200 404 200 200 403
PATCH  /v1/tournaments/{id}/entries/{entry}                 401 404 403 403 403
DELETE /v1/tournaments/{id}/entries/{entry}                 401 404 403 403 403
POST   /v1/tournaments/{id}/entries/{entry}/disqualify      401 404 403 403 403
POST   /v1/tournaments/{id}/entries/{entry}/reinstate       401 404 403 403 403
PUT    /v1/tournaments/{id}/entries/{entry}/check-in        401 404 403 403 403
DELETE /v1/tournaments/{id}/entries/{entry}/check-in        401 404 403 403 403
PUT    /v1/tournaments/{id}/entries/{entry}/byes/{round}    401 404 403 403 403
DELETE /v1/tournaments/{id}/entries/{entry}/byes/{round}    401 404 403 403 403
"""


async def samples(scene):
    return {
        "/seeding": Sample({"entries": [scene.entry]}),
        "/bots": Sample({"level": "casual", "count": 1}),
        "/disqualify": Sample({"reason": "late"}),
        "/byes/{round}": Sample({"points": 0}, ids={"round": 2}),
    }
