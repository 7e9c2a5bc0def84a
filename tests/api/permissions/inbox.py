from tests.api.permissions import Sample

ROUTES = """
GET    /v1/me/inbox                                         401 200 200 200 403
POST   /v1/me/inbox/read                                    401 204 204 403 403
"""


async def samples(scene):
    return {"/read": Sample({"notice_ids": [1]})}
