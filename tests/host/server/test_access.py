import asyncio
from collections import defaultdict
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from websockets.exceptions import InvalidStatus

from fistful.host.host import Host
from fistful.server import guard
from fistful.server.app import create_app
from fistful.server.network import Network
from tests import programs
from tests.end_to_end.devices import scanned
from tests.hosts import next_message


def code(response):
    return response.status_code, response.json()["code"]


def filled(path, table):
    return path.format_map(defaultdict(lambda: "x", table=table["id"], viewer="s1"))


def test_every_route_needs_a_token(host, table):
    paths = host.http.get("/openapi.json").json()["paths"]
    assert len(paths) > 10
    # A TV that asks to be paired has no token yet.
    del paths["/api/pairings"]["post"], paths["/api/pairings/{pairing}"]["get"]
    for path, methods in paths.items():
        for method in methods:
            url = filled(path, table)
            assert code(host.http.request(method, url, json={})) == (401, "bad-token"), url


def test_a_token_opens_no_other_seat_and_no_other_table(host, table):
    token, other = table["seats"][0]["token"], host.start("frozen-waste")
    assert host.get(f"/tables/{table['id']}/view", token)["view"]["viewer"] == "s1"
    for path in (
        f"{table['id']}/view?viewer=s2",
        f"{table['id']}/view?viewer=operator",
        f"{other['id']}/view",
    ):
        assert code(host.call("GET", f"/tables/{path}", token=token)) == (403, "forbidden")
    for forged in (
        token.replace(".s1.", ".s2."),
        token.replace(".s1.", ".operator."),
        token[:-1],
        "..",
        "x",
    ):
        assert code(host.call("GET", f"/tables/{table['id']}/view", token=forged)) == (
            401,
            "bad-token",
        )


def test_the_display_only_reads(host, table):
    action = {"id": "a", "prompt": host.prompt(table, "s1", "extend_list")["id"]}
    response = host.call(
        "POST", f"/tables/{table['id']}/actions", action, table["display"]["token"]
    )
    assert code(response) == (403, "forbidden")


def test_revoking_shuts_out_the_old_token_at_once_and_makes_a_new_one(host, table):
    old, view = table["seats"][0]["token"], f"/tables/{table['id']}/view"
    with host.stream(table, old) as socket:
        next_message(socket)
        host.call("DELETE", f"/tables/{table['id']}/viewers/s1/token").raise_for_status()
        assert "revoked" in next_message(socket)["message"]
    assert code(host.call("GET", view, token=old)) == (401, "bad-token")
    seats = next(each for each in host.get("/tables") if each["id"] == table["id"])["seats"]
    assert host.get(view, seats[0]["token"])["view"]["viewer"] == "s1"
    assert seats[1]["token"] == table["seats"][1]["token"]


def test_a_player_who_leaves_is_sent_no_more(host, table):
    token = table["seats"][2]["token"]
    with host.stream(table, token) as socket:
        next_message(socket)
        host.do(table, "s3", "remove-player").raise_for_status()
        assert next_message(socket)["type"] == "refused"
    assert code(host.call("GET", f"/tables/{table['id']}/view", token=token)) == (401, "bad-token")


def test_a_seats_code_scans_as_its_link(host, table, tmp_path):
    (tmp_path / "code.svg").write_bytes(
        host.call("GET", f"/tables/{table['id']}/viewers/s2/code").content
    )
    with programs.browser() as browser:
        page = browser.new_page(viewport={"width": 600, "height": 600})
        page.goto((tmp_path / "code.svg").as_uri())
        assert scanned(page.locator("svg")) == host.origin + table["seats"][1]["link"]


@pytest.mark.parametrize(
    ("headers", "refusal"),
    [
        ({"Host": "rebound.example"}, "wrong-host"),
        ({"Origin": "http://elsewhere.example"}, "wrong-origin"),
        ({"Origin": "http://127.0.0.1:1"}, "wrong-origin"),
        ({"Origin": "null"}, "wrong-origin"),
    ],
)
def test_other_sites_are_refused_even_with_the_key(host, headers, refusal):
    assert code(host.call("GET", "/tables", headers=headers)) == (403, refusal)


def test_other_sites_cannot_open_a_stream(host, table):
    with (
        pytest.raises(InvalidStatus, match="403"),
        host.stream(table, host.key, origin="http://elsewhere.example"),
    ):
        pass


@pytest.mark.parametrize(
    ("name", "on_loopback", "on_lan"),
    [
        ("localhost:8710", True, True),
        ("[::1]:8710", True, True),
        ("192.0.2.7:8710", False, True),
        ("rebound.example:8710", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_which_host_names_are_ours(name, on_loopback, on_lan):
    assert [Network(8710, lan=lan).is_ours(name) for lan in (False, True)] == [on_loopback, on_lan]


def test_only_another_machine_counts_as_a_phone_getting_through():
    network = Network(8710, lan=True)
    for client in ("127.0.0.1", "192.0.2.1", "192.0.2.9", "192.0.2.9"):
        network.note_visit(client, "192.0.2.1")
    assert network.visitors == {"192.0.2.9"}


@pytest.fixture
def waits(monkeypatch):
    """The guard's clock stands still, and these are the times for which it would have slept."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setattr(guard, "time", SimpleNamespace(monotonic=lambda: 0.0))
    monkeypatch.setattr(guard, "asyncio", SimpleNamespace(sleep=sleep))
    return asked


def test_a_flood_waits_then_is_refused_and_holds_up_no_other_address(waits):
    async def flood():
        limit = guard.RateLimit()
        admitted = sum([await limit.admits("one") for _ in range(2 * guard.BURST)])
        return admitted, len(waits), await limit.admits("other")

    admitted, waited, other = asyncio.run(flood())
    assert (admitted, waited, waits[-1]) == pytest.approx((1200, 200, 1), rel=0.01)
    assert (other, len(waits)) == (True, waited)


def test_requests_and_sockets_past_the_burst_wait_their_turn(waits, monkeypatch, tmp_path):
    monkeypatch.setattr(guard, "BURST", 0)
    with Host(tmp_path) as host:
        client = TestClient(create_app(host, Network(80, lan=False)), "http://127.0.0.1")
        assert code(client.get("/api/tables")) == (401, "bad-token")
        with client.websocket_connect("ws://127.0.0.1/api/tables/none/stream") as socket:
            socket.send_json({})
            assert "The first message must" in socket.receive_json()["message"]
    assert waits == pytest.approx([0.005, 0.01])
