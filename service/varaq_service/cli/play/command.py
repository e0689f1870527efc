"""`varaq play`: finds a service and a game. It is an ordinary client of the API."""

import signal
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import chain, islice, repeat
from pathlib import Path

from google.protobuf import json_format

import varaq
from varaq import v1 as pb
from varaq_service.cards.words import listed
from varaq_service.cli.files import UsageError
from varaq_service.cli.game_choice import by_name, find_game, rules_with
from varaq_service.cli.play.visit import Visit
from varaq_service.cli.serve.settings import seconds

_BOT_NAMES = ["Arash", "Bita", "Cyrus", "Dara", "Elham", "Farid", "Golnaz", "Homa", "Iraj", "Jaleh"]
_BOT_DELAY = timedelta(milliseconds=400)


@dataclass(frozen=True)
class Wishes:
    game: str | None
    players: int | None
    friends: int
    bots: str
    options: list[str]
    deals: int
    seed: str
    name: str
    stand_ins: bool
    chat: str
    start_delay: str | None


def play(
    wishes: Wishes, server: str | None, api_key: str | None, token: str | None, record: Path | None
) -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit(1))  # so that a private service is cleared away
    if record and not record.parent.is_dir():
        raise UsageError(f"cannot save to {record}: there is no such folder")
    if not all(
        text.isascii() and text.isprintable() for text in (api_key or "", (token or "").strip())
    ):
        raise UsageError("a key or token is plain ASCII: check that it was copied whole")
    if any("\ud800" <= sign <= "\udfff" for sign in wishes.name + wishes.seed):
        raise UsageError("--name and --seed must be text in UTF-8")
    shared = bool(server or token)
    with ExitStack() as stack:
        if not shared:
            from varaq_service.cli.serve.embedded import private_service

            server = stack.enter_context(private_service())
        server = server or varaq.DEFAULT_ADDRESS
        client = stack.enter_context(varaq.Client(server, api_key, patience=10))
        try:
            visit = Visit(client, server, wishes.name, shared)
            if not token:
                visit.host(_create(client, wishes))
            elif not visit.accept(token.strip()):
                return
            while visit.play(on_end=partial(_save, record)):
                visit.sit_at_the_rematch()
        except varaq.Unavailable as error:
            raise UsageError(f"cannot reach the service at {server}: {error}") from None
        except varaq.VaraqError as error:
            raise UsageError(str(error)) from None


def _create(client: varaq.Client, wishes: Wishes) -> pb.CreateGameResponse:
    rulesets = by_name(client.rulesets())
    ruleset = find_game(rulesets, wishes.game or "")
    if ruleset is None:
        raise UsageError(f"name a game, or give --token. The games are {listed(list(rulesets))}")
    level = f"BOT_LEVEL_{wishes.bots.upper()}"
    if level not in pb.BotLevel.keys()[1:]:
        levels = [name.removeprefix("BOT_LEVEL_").lower() for name in pb.BotLevel.keys()[1:]]
        raise UsageError(f"--bots must be {listed(levels, 'or')}")
    if wishes.start_delay and not wishes.friends:
        raise UsageError("--start-delay is for a game with --friends")
    rules = rules_with(ruleset, wishes.options)
    players = wishes.players or _usual_players(client, ruleset, rules if wishes.options else None)
    if players > ruleset.max_players:
        raise UsageError(f"{ruleset.title} has {ruleset.max_players} seats at most")
    if wishes.friends >= players:
        raise UsageError(f"{players} seats leave room for {players - 1} friends: see --players")
    seats = [{"name": wishes.name or ("Host" if wishes.friends else "You")}]
    seats += [{}] * wishes.friends
    names = chain(_BOT_NAMES, repeat(""))
    seats += [{"name": name, "bot": level} for name in islice(names, players - len(seats))]
    # For strong bots the service's own delay is the one that hides how long they think.
    sets_the_pace = sys.stdin.isatty() and level != "BOT_LEVEL_STRONG"
    return client.create_game(
        rules,
        seats=seats,
        lobby=wishes.friends > 0,
        hints=True,
        seed=wishes.seed,
        max_deals=wishes.deals,
        bot_delay=_BOT_DELAY if sets_the_pace else None,
        stand_ins=wishes.stand_ins,
        chat=f"CHAT_{wishes.chat.upper()}",
        start_delay=seconds("--start-delay", wishes.start_delay) if wishes.start_delay else None,
    )


def _usual_players(client: varaq.Client, ruleset: pb.Ruleset, rules: pb.Rules | None) -> int:
    if rules is None or ruleset.min_players == ruleset.max_players:
        return ruleset.default_players
    # Options can change the usual number, and only the service knows how.
    trial = client.create_game(rules)
    client.game(trial.owner_token).delete()
    return len(trial.state.seats)


def _save(path: Path | None, game: varaq.Game) -> None:
    if path is None:
        return
    try:
        path.write_text(json_format.MessageToJson(game.export(), indent=None))
    except OSError as error:
        raise UsageError(f"cannot save to {path}: {error.strerror}") from None
    print(f"Saved. Check it with: varaq verify {path}")
