"""Where a delivery may go. Any range but loopback is tried on the checking function alone."""

import datetime
import ssl

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from dicehall.core.resolver import Resolver
from dicehall.deliveries import posting
from dicehall.deliveries.addresses import may_reach, networks
from dicehall.deliveries.posting import NotDelivered, Post, Poster
from dicehall.errors import CannotStart, InvalidRequest
from dicehall.settings import load_settings
from tests.support.receivers import LOOPBACK
from tests.support.servers import LoopbackResolver

PRIVATE = """
0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.255.254 169.254.169.254 172.16.0.1
172.31.255.255 192.0.0.192 192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1
255.255.255.255 168.63.129.16
:: ::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 ff0e::1 2001:db8::1 100::1
::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::ffff:0:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1
2002:7f00:1:: 2002:c0a8:101::1 2001:0:4136:e378:8000:63bf:f5ff:fffe
"""
PUBLIC = "1.2.3.4 172.32.0.1 2a00::1 ::ffff:1.2.3.4 64:ff9b::1.2.3.4 2002:102:304::1"
NOTHING = Post({}, b"{}")


def test_only_public_addresses_may_be_reached():
    assert [address for address in PRIVATE.split() if may_reach(address, [])] == []
    assert [address for address in PUBLIC.split() if not may_reach(address, [])] == []


def test_the_operator_opens_the_networks_that_are_named_and_no_other():
    allowed = networks("10.0.0.0/24, ::1,127.0.0.1")
    opened = [address for address in PRIVATE.split() if may_reach(address, allowed)]
    assert opened == ["10.0.0.1", "127.0.0.1", "::1", "::ffff:127.0.0.1"]
    with pytest.raises(CannotStart, match="webhook_networks"):
        load_settings(webhook_networks="10.0.0.0/33")


@pytest.mark.parametrize("host", ["127.1", "0x7f000001", "2130706433", "[::ffff:7f00:1]", "[::1]"])
async def test_loopback_is_refused_however_it_is_spelt(host):
    resolver = Resolver()  # the system's own, which reads a number without asking anyone
    with pytest.raises(InvalidRequest, match="loopback"):
        await Poster(resolver, []).check(f"http://{host}/", "url")
    resolver.close()


async def test_a_bad_address_is_refused_with_its_reason(serve):
    ada = await (await serve()).guest()
    reasons = {
        "http://localhost/": "loopback",
        "http://127.0.0.1:8000/": "loopback",
        "ftp://bot.example/": "must be a web address",
        "bot.example/hook": "must be a web address",
        "https:///hook": "must be a web address",
        "https://bot.example:99999/": "must be a web address",
        "https://[::1/": "must be a web address",
        "https://me:secret@bot.example/": "password",
    }
    for url, reason in reasons.items():
        answer = await ada.request("POST", "/v1/me/webhooks", {"url": url})
        assert answer.status_code == 422, url
        assert reason in answer.json()["detail"], url
    assert await ada.get("/v1/me/webhooks") == {"webhooks": []}


class Changeable(LoopbackResolver):
    """It has one answer for each look-up, as a name server that means harm might."""

    def __init__(self, *answers):
        super().__init__()
        self.answers = list(answers)

    async def addresses(self, host, purpose):
        self.names[host] = self.answers.pop(0)
        return await super().addresses(host, purpose)


async def test_each_delivery_looks_the_name_up_once_and_goes_where_it_checked(listen, monkeypatch):
    receiver, proxy = await listen(), await listen()
    for variable in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(variable, proxy.url)
    for variable in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    resolver = Changeable(["127.0.0.1"], ["127.0.0.1", "127.0.0.2"])
    poster, url = Poster(resolver, networks(LOOPBACK)), f"http://bot.test:{receiver.port}/in?a=1"
    await poster.send(url, NOTHING)
    posted = await receiver.next()
    assert (posted.path, posted.headers["host"]) == ("/in?a=1", f"bot.test:{receiver.port}")
    with pytest.raises(NotDelivered, match="loopback"):
        await poster.send(url, NOTHING)
    assert (receiver.connections, proxy.connections) == (1, 0)


async def test_a_redirect_is_not_followed(listen):
    receiver = await listen(307)
    with pytest.raises(NotDelivered, match="Redirects are not followed"):
        await Poster(LoopbackResolver(), networks(LOOPBACK)).send(receiver.url, NOTHING)
    assert receiver.connections == 1


def write_certificate(path, host):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string(f"CN={host}"), datetime.timedelta(days=1)
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    made = made.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(made.sign(key, hashes.SHA256()).public_bytes(pem) + private)


async def test_the_certificate_is_verified_for_the_name(listen, tmp_path, monkeypatch, request):
    write_certificate(pem := tmp_path / "bot.pem", "bot.test")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    receiver, resolver = await listen(tls=tls), LoopbackResolver()
    resolver.names = {"bot.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]}
    poster = Poster(resolver, networks(LOOPBACK))
    with pytest.raises(NotDelivered, match="certificate"):
        await poster.send(f"https://bot.test:{receiver.port}/", NOTHING)

    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    posting._tls.cache_clear()
    request.addfinalizer(posting._tls.cache_clear)
    await poster.send(f"https://bot.test:{receiver.port}/", NOTHING)
    for host in ("other.test", "127.0.0.1"):
        with pytest.raises(NotDelivered, match="certificate"):
            await poster.send(f"https://{host}:{receiver.port}/", NOTHING)
    assert receiver.posted.qsize() == 1
