from tests.api.permissions import Sample
from tests.support.online import POKER
from tests.support.wire import RESIGN, ROLL

ROUTES = """
POST   /v1/matches                                          401 201 201 403 403
GET    /v1/matches/{id}                                     200 404 200 200 403
GET    /v1/matches/{id}/events                              200 404 200 200 403
GET    /v1/matches/{id}/record                              200 404 200 200 403
GET    /v1/matches/{id}/presence                            200 404 200 200 403
POST   /v1/matches/{id}/actions                             401 404 403 403 403
POST   /v1/matches/{id}/join                                401 404 409 403 403
POST   /v1/matches/{id}/decline                             401 404 403 403 403
POST   /v1/matches/{id}/rematch                             401 404 403 403 403
"""

MESSAGES = """
subscribe    200 404 200 200
unsubscribe  200 200 200 200
act          401 404 403 403
"""


async def samples(scene):
    match = {"match": scene.match}
    return {
        "/matches": Sample({**POKER, "opponents": []}),
        "/actions": Sample({"action": RESIGN}),
        "subscribe": Sample(match),
        "unsubscribe": Sample(match),
        "act": Sample({**match, "action": ROLL}),
    }
