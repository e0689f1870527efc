"""Says where the service listens, and what to try."""

import json
import shlex
import shutil
import sys
from pathlib import Path

from varaq_service.cli.serve import ports
from varaq_service.cli.serve.settings import Settings
from varaq_service.games.registry import RULESETS
from varaq_service.telemetry.logs import log


def announce(settings: Settings, data_dir: Path | None) -> None:
    host = "127.0.0.1" if settings.host in ("0.0.0.0", "::") else settings.host
    grpc = ports.address(host, settings.grpc_port)
    http = f"{'https' if settings.tls_cert else 'http'}://{ports.address(host, settings.http_port)}"
    game = next(iter(RULESETS))
    server = f"https://{grpc}" if settings.tls_cert else grpc
    play = f"{_command()} play {game} --server {server}"
    create = f"curl {http}/v1/games -d {shlex.quote(json.dumps({'rules': {game: {}}}))}"
    if settings.api_keys:
        play += " --api-key KEY"
        create += " -H 'authorization: Bearer KEY'"
    store = f"private, in {data_dir}" if data_dir else "at --redis-url"
    if not sys.stderr.isatty():
        where = {"grpc": grpc, "http": http, "host": settings.host, "redis": store}
        log.info("listening", **where, table=f"{http}/", docs=f"{http}/docs", to_try=[play, create])
        return
    everywhere = "" if host == settings.host else ", on every interface"
    lines = [
        f"\nVaraq is listening{everywhere}.\n",
        f"  Play    {http}/",
        f"  gRPC    {grpc}",
        f"  REST    {http}",
        f"  Docs    {http}/docs",
        f"  Redis   {store}",
        "\nTry, in another terminal:\n",
        f"  {play}",
        f"  {create}\n",
    ]
    print("\n".join(lines), file=sys.stderr)


def _command() -> str:
    return "varaq" if shutil.which("varaq") or not sys.argv[0].endswith("varaq") else sys.argv[0]
