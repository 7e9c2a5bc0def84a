from tests.api.permissions import Sample
from tests.support.wire import PASSWORD

ROUTES = """
POST   /v1/guests                                           201 201 201 201 403
POST   /v1/accounts                                         201 201 201 403 403
POST   /v1/logins                                           201 201 201 201 403
DELETE /v1/logins/current                                   401 204 204 204 403
GET    /v1/me                                               401 200 200 200 403
PATCH  /v1/me                                               401 200 200 403 403
PUT    /v1/me/password                                      401 409 409 403 403
POST   /v1/me/tokens                                        401 201 201 403 403
GET    /v1/me/tokens                                        401 200 200 403 403
DELETE /v1/me/tokens/{token_id}                             401 404 404 403 403
"""


async def samples(scene):
    token = await scene.ada.post("/v1/me/tokens", {"name": "hers", "scopes": ["play"]})
    return {
        "/accounts": Sample({"name": "Newcomer", "password": PASSWORD}),
        "/logins": Sample({"name": "Ada", "password": PASSWORD}),
        "/password": Sample({"old_password": PASSWORD, "password": PASSWORD}),
        "/tokens": Sample({"name": "mine", "scopes": ["play"]}),
        "/{token_id}": Sample(ids={"token_id": token["id"]}),
    }
