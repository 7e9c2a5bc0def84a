from tests.api.permissions import Sample

ROUTES = """
GET    /v1/matches/{id}/chat                                200 404 200 200 403
POST   /v1/matches/{id}/chat                                401 404 201 403 403
"""

MESSAGES = """
chat         401 404 200 403
"""


async def samples(scene):
    return {
        "/chat": Sample({"text": "hello"}),
        "chat": Sample({"match": scene.match, "text": "hello"}),
    }
