async def test_a_log_out_succeeds_when_another_has_just_revoked_its_token(server, monkeypatch):
    ada, accounts = await server.guest(), server.hall.accounts
    authenticate = accounts.authenticate

    async def overtaken(token):
        caller = await authenticate(token)
        monkeypatch.undo()
        await ada.delete("/v1/logins/current")
        return caller

    monkeypatch.setattr(accounts, "authenticate", overtaken)
    assert (await ada.request("DELETE", "/v1/logins/current")).status_code == 204
    assert await ada.refused("GET", "/v1/me") == (401, "unauthenticated")
