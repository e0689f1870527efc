"""Without API keys, other sites' pages cannot call the service."""

import pytest

from tests.support.rest import Rest, bearer, facts_of

BODY = '{"rules": {"pasur": {}}}'


def rule_met(rest, **headers):
    """As a form would post it, which a browser sends without asking first."""
    headers |= {"content-type": "text/plain"} | bearer(rest.api_key)
    reply = rest.http.post("/v1/games", content=BODY, headers=headers)
    assert reply.status_code in (200, 403)
    return None if reply.is_success else facts_of(reply)["rule"]


@pytest.mark.parametrize(
    "origin", ["https://other.example", "null", "", "http://127.0.0.1", "http://localhost:1"]
)
def test_another_origin_is_refused_unless_there_are_keys(rest, keyed, origin):
    assert rule_met(rest, origin=origin) == "foreign_origin"
    assert rule_met(keyed, origin=origin) is None


@pytest.mark.parametrize("host", ["localhost:8080", "LOCALHOST", "127.0.0.1:1", "[::1]:8080"])
def test_its_own_page_is_served_under_any_name_of_loopback(rest, host):
    assert rule_met(rest, host=host, origin=f"http://{host}") is None


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "[::1", ""])
def test_a_name_that_has_been_made_to_lead_here_is_refused(rest, keyed, host):
    assert rule_met(rest, host=host, origin=f"http://{host}") == "foreign_host"
    assert rest.http.get("/metrics", headers={"host": host}).status_code == 403
    assert rule_met(keyed, host=host) is None


def test_the_operator_can_admit_names_and_origins(start_server, shared_redis):
    flags = ("--redis-url", shared_redis, "--open", "--cors-origins", "https://app.example")
    rest = Rest(start_server(*flags))
    assert rule_met(rest, host="cards.example", origin="https://cards.example") is None
    assert rule_met(rest, host="cards.example", origin="https://app.example") is None
    assert rule_met(rest, host="cards.example", origin="https://b.example") == "foreign_origin"
