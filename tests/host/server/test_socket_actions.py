"""Actions sent over a screen's own socket."""

import json

import pytest

from fistful.server import guard
from tests.hosts import next_message

HERO = {"archetype": "Hero"}


def send(socket, prompt, id_="one", answer=HERO):
    socket.send(json.dumps({"type": "action", "id": id_, "prompt": prompt, "answer": answer}))


@pytest.fixture
def prompt(host, table):
    return host.prompt(table, "s1", "pick_archetype")["id"]


def test_the_patch_comes_and_then_the_reply_and_a_retry_by_either_way_counts_once(
    host, table, prompt
):
    token = table["seats"][0]["token"]
    with host.stream(table, token) as socket:
        next_message(socket)
        send(socket, prompt)
        send(socket, prompt)
        send(socket, prompt, "two")
        patch, *replies = (next_message(socket) for _ in range(4))
    assert patch["news"][0]["lines"][0]["text"] == "A plays the Hero."
    assert replies[:2] == [{"type": "done", "id": "one"}] * 2
    assert (replies[2]["id"], replies[2]["code"]) == ("two", "stale")
    again = {"id": "one", "prompt": prompt, "answer": HERO}
    assert host.call("POST", f"/tables/{table['id']}/actions", again, token).status_code == 204
    assert len(host.seen(table)["view"]["board"]["players"][0]["characters"]) == 1


def test_a_socket_can_do_no_more_than_its_token(host, table):
    prompt = host.prompt(table, "s1", "remove-player")["id"]
    links = host.get(f"/recordings/{table['id']}/links")
    watchers = (each["token"] for each in (table["display"], links["scribe"]))
    for token, code in [
        (table["seats"][1]["token"], "stale"),
        *((t, "forbidden") for t in watchers),
    ]:
        with host.stream(table, token) as socket:
            next_message(socket)
            send(socket, prompt, answer={})
            assert next_message(socket)["code"] == code
    assert "s1" in host.seen(table)["view"]["seats"]


@pytest.mark.parametrize("junk", ["", "{", "[]", '{"type": "action"}', b"\xff", "[" * 2000])
def test_junk_is_refused_and_the_socket_goes_on(host, table, prompt, junk):
    with host.stream(table, table["seats"][0]["token"]) as socket:
        next_message(socket)
        socket.send(junk)
        assert next_message(socket)["code"] == "bad-request"
        send(socket, prompt)
        assert next_message(socket)["type"] == "patch"


def test_messages_past_the_rate_are_all_answered(host, table):
    with host.stream(table, table["seats"][0]["token"], max_queue=None) as socket:
        next_message(socket)
        for _ in range(guard.BURST // 100 + 2):  # In hundreds, or their answers would back up.
            for _ in range(100):
                socket.send("{")
            assert {next_message(socket)["code"] for _ in range(100)} == {"bad-request"}
