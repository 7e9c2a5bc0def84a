from tests.api.permissions import Sample

ROUTES = """
GET    /v1/me/standing                                      401 200 200 200 403
POST   /v1/password-resets                                  404 404 404 404 403
POST   /v1/reports                                          401 404 204 403 403
GET    /v1/moderation/reports                               401 403 403 403 403
DELETE /v1/moderation/reports/{report_id}                   401 403 403 403 403
POST   /v1/moderation/matches/{id}/chat/{chat_id}/removal   401 403 403 403 403
POST   /v1/moderation/tournaments/{id}/removal              401 403 403 403 403
GET    /v1/moderation/accounts/{account_id}                 401 403 403 403 403
PUT    /v1/moderation/accounts/{account_id}/mute            401 403 403 403 403
PUT    /v1/moderation/accounts/{account_id}/name            401 403 403 403 403
PUT    /v1/moderation/accounts/{account_id}/ban             401 403 403 403 403
POST   /v1/moderation/accounts/{account_id}/reset-link      401 403 403 403 403
POST   /v1/moderation/accounts/{account_id}/strike          401 403 403 403 403
GET    /v1/moderation/log                                   401 403 403 403 403
POST   /v1/moderation/invitations                           401 403 403 403 403
GET    /v1/moderation/invitations                           401 403 403 403 403
DELETE /v1/moderation/invitations/{invitation_id}           401 403 403 403 403
"""


async def samples(scene):
    return {
        "/password-resets": Sample({"code": "guessed", "password": "a new password"}),
        "/v1/reports": Sample({"kind": "event", "subject": scene.tournament}),
        "/{report_id}": Sample(ids={"report_id": "any"}),
        "/{chat_id}/removal": Sample(ids={"chat_id": "any"}),
        "/mute": Sample({"seconds": 60}),
        "/ban": Sample({"banned": True}),
        "/{invitation_id}": Sample(ids={"invitation_id": "any"}),
    }
