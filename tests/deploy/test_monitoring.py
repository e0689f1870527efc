"""The dashboard and the alerts, against what the service really exports."""

import json
import re
from contextlib import suppress

import httpx
import yaml

from tests.deploy.tools import DEPLOY, ROOT, run, running
from tests.support.rest import EASY, Rest
from tests.support.server import eventually, free_port
from varaq_service.api.methods import METHODS, PLAY_REQUEST
from varaq_service.table.due import Work
from varaq_service.telemetry import metrics

ALERTS = DEPLOY / "prometheus/alerts.yaml"
RULES = [rule for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]]
PANELS = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]
QUERIES = [target["expr"] for panel in PANELS for target in panel["targets"]]
EXPRESSIONS = QUERIES + [rule["expr"] for rule in RULES]


def exported_names():
    endings = {"counter": [""], "gauge": [""], "histogram": ["_bucket", "_count", "_sum"]}
    families = re.findall(r"^# TYPE (\w+) (\w+)$", metrics.exposition().decode(), re.M)
    return {name + ending for name, kind in families for ending in endings[kind]}


def metrics_in(expression):
    """Every word that is not a label, a time, a function or an operator."""
    bare = re.sub(r"\{.*?\}|\[.*?\]|\b(by|on) \(.*?\)", "", expression)
    words = re.findall(r"\b[a-z_]\w*\b(?!\s*\()", bare)
    return set(words) - {"or", "and", "unless", "offset"}


def test_every_metric_that_is_named_is_exported():
    named = [metrics_in(each) for each in EXPRESSIONS]
    assert all(named)
    assert set().union(*named) - exported_names() == {"up"}  # Prometheus's own


def test_every_method_and_kind_of_work_that_is_named_exists():
    known = {
        "method": {each.name for each in [*METHODS, PLAY_REQUEST]},
        "work": {w.name.lower() for w in Work},
    }
    for label, values in known.items():
        named = re.findall(rf'{label}=~?"(.*?)"', " ".join(EXPRESSIONS))
        assert set("|".join(named).split("|")) <= values


def test_each_alert_fires_when_it_should_and_is_documented():
    cases = ROOT / "tests/deploy/alert_cases.yaml"
    run("promtool", "check", "rules", ALERTS)
    run("promtool", "test", "rules", cases)
    checks = [
        check
        for case in yaml.safe_load(cases.read_text())["tests"]
        for check in case["alert_rule_test"]
    ]
    names = {rule["alert"] for rule in RULES}
    assert {check["alertname"] for check in checks if check.get("exp_alerts")} == names
    assert {check["alertname"] for check in checks if not check.get("exp_alerts")} == names
    assert set(re.findall(r"`(Varaq\w+)`", (ROOT / "docs/deployment.md").read_text())) == names


def test_the_dashboard_has_data_from_a_real_prometheus(tmp_path, start_server):
    server = start_server("--data-dir", tmp_path / "games", "--workers", 2)
    job = {"job_name": "varaq", "static_configs": [{"targets": [f"127.0.0.1:{server.http_port}"]}]}
    config = {
        "global": {"scrape_interval": "1s"},
        "rule_files": [str(ALERTS)],
        "scrape_configs": [job],
    }
    (tmp_path / "prometheus.yaml").write_text(yaml.safe_dump(config))
    address = f"127.0.0.1:{free_port()}"
    flags = (
        f"--config.file={tmp_path / 'prometheus.yaml'}",
        f"--storage.tsdb.path={tmp_path / 'series'}",
        f"--web.listen-address={address}",
    )
    variables = {"$namespace": ".*", "$service": ".*", "$__rate_interval": "1m", "$__range": "1h"}

    def has_data(query):
        query = re.sub(r"\$\w+", lambda found: variables[found[0]], query)
        reply = httpx.get(
            f"http://{address}/api/v1/query", params={"query": query}, trust_env=False
        )
        assert reply.status_code in (200, 503), reply.text
        series = reply.json()["data"]["result"] if reply.is_success else []
        return any(each["value"][1] != "NaN" for each in series)

    # Nothing that a client does can make due work fail.
    empty = {query for query in QUERIES if "varaq_due_failures" not in query}

    def play_and_look():
        game = Rest(server).create(seats=[{}, EASY])
        with game.stream(game.spectator):
            game.move(0)
            game.try_move(0, "nonsense")
        with suppress(httpx.ConnectError):
            empty.difference_update(list(filter(has_data, empty)))
        return not empty

    with running(tmp_path / "prometheus.log", "prometheus", *flags):
        eventually(play_and_look, 40, empty)
