ROUTES = """
GET    /v1/me/matches                                       401 200 200 200 403
GET    /v1/me/invitations                                   401 200 200 200 403
GET    /v1/me/stats                                         401 200 200 200 403
GET    /v1/me/notices                                       401 200 200 200 403
GET    /v1/me/blocks                                        401 200 200 200 403
PUT    /v1/me/blocks/{account_id}                           401 204 204 403 403
DELETE /v1/me/blocks/{account_id}                           401 204 204 403 403
"""
