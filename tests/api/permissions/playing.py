ROUTES = """
GET    /v1/accounts/{account_id}/playing                    200 200 200 200 403
"""
