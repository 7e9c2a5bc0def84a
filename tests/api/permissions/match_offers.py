ROUTES = """
POST   /v1/matches/{id}/cancel                              401 404 403 403 403
GET    /v1/matches/{id}/claim                               401 404 200 200 403
POST   /v1/matches/{id}/claim                               401 404 403 403 403
GET    /v1/matches/{id}/rematch                             200 404 200 200 403
"""
