from tests.api.permissions import Sample
from tests.support.receivers import Browser

ROUTES = """
GET    /v1/me/push                                          401 200 200 403 403
PUT    /v1/me/push/kinds/{kind}                             401 204 204 403 403
PUT    /v1/me/push/subscriptions                            401 200 200 403 403
DELETE /v1/me/push/subscriptions/{subscription_id}          401 404 404 403 403
"""


async def samples(scene):
    subscription = {"endpoint": "https://push.example/1", "keys": Browser().keys}
    hers = await scene.ada.put("/v1/me/push/subscriptions", subscription)
    return {
        "/{kind}": Sample({"on": False}, ids={"kind": "your_turn"}),
        "/subscriptions": Sample(subscription),
        "/{subscription_id}": Sample(ids={"subscription_id": hers["id"]}),
    }
