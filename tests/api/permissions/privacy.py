from tests.api.permissions import Sample
from tests.support.wire import PASSWORD

ROUTES = """
GET    /v1/me/export                                        401 200 200 403 403
POST   /v1/me/deletion                                      401 204 204 403 403
"""


async def samples(scene):
    return {"/deletion": Sample({"password": PASSWORD})}
