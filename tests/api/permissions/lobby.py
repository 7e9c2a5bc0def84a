from tests.api.permissions import Sample
from tests.support.online import POKER

ROUTES = """
GET    /v1/lobby                                            200 200 200 200 403
GET    /v1/lobby/bots                                       200 200 200 200 403
POST   /v1/queue                                            401 200 200 403 403
GET    /v1/queue                                            401 200 200 200 403
DELETE /v1/queue                                            401 200 200 403 403
"""


async def samples(scene):
    return {"/queue": Sample(POKER)}
