"""What a plug-in must get right before it is let in. `varaq check-game` goes on to its play."""

import re
from collections.abc import Callable

from msgspec import Struct, inspect

from varaq_service.app.plugins.imports import trace
from varaq_service.app.views import catalogue
from varaq_service.app.views.wire import adapter_for
from varaq_service.app.views.wire.bounds import bare, fields_of
from varaq_service.cards.effects import Effect
from varaq_service.cards.game import Game
from varaq_service.cards.move import Verb
from varaq_service.games.ruleset import AnyRuleset, Ruleset
from varaq_service.table import codec
from varaq_service.table.events import COMMON_EFFECTS

_SCALARS = (
    inspect.BoolType,
    inspect.IntType,
    inspect.FloatType,
    inspect.StrType,
    inspect.LiteralType,
    inspect.EnumType,
)


class Malformed(Exception):
    pass


def vet(ruleset: object) -> None:
    if not isinstance(ruleset, Ruleset):
        raise Malformed(f"it is a {type(ruleset).__name__}, not a Ruleset")
    _vet_labels(ruleset)
    _vet_classes(ruleset)
    _attempt("its options cannot be read", lambda: _vet_options(ruleset.options))
    _attempt("its forms and effects cannot be stored", lambda: codec.decoders(ruleset))
    _attempt("`new_game` fails with the default options", lambda: _vet_usual_game(ruleset))
    _attempt("its default options are refused", lambda: _vet_defaults(ruleset))


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Malformed(problem)


def _attempt(problem: str, action: Callable[[], object]) -> None:
    try:
        action()
    except Malformed:
        raise
    except Exception as error:
        raise Malformed(f"{problem}:\n{trace(error, __file__)}") from None


def _vet_labels(ruleset: AnyRuleset) -> None:
    name, players = ruleset.name, ruleset.players
    _require(
        isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name),
        f"`name` must be snake_case of up to 64 characters, such as 'go_fish', not {name!r}",
    )
    for field in ("title", "summary"):
        text = getattr(ruleset, field)
        _require(isinstance(text, str) and text.strip(), f"`{field}` must be some text")
    _require(
        isinstance(players, range) and players and players.start > 0 and players.step == 1,
        f"`players` must be a range with no gaps, such as range(2, 5), not {players!r}",
    )
    _require(type(ruleset.revision) is int and ruleset.revision > 0, "`revision` counts from 1")
    _require(ruleset.is_plugin, "leave out `details`, which is for games that have a proto file")
    for field in ("new_game", "easy_bot", "screen", "narrate"):
        _require(callable(getattr(ruleset, field)), f"`{field}` must be a function")
    _require(callable(ruleset.strong_bot or ruleset.easy_bot), "`strong_bot` must be a function")


def _vet_classes(ruleset: AnyRuleset) -> None:
    _require(_are_subclasses([ruleset.options], Struct), "`options` must be a subclass of Struct")
    _require(
        ruleset.forms and _are_subclasses(ruleset.forms, Game),
        "`forms` must be a tuple of subclasses of Game, such as (GoFish,)",
    )
    _require(
        _are_subclasses(ruleset.effects, Effect),
        "`effects` must be a tuple of subclasses of Effect, such as (BookMade,)",
    )
    for form in ruleset.forms:
        verbs = getattr(form, "verbs", None)
        _require(
            isinstance(verbs, tuple) and verbs and all(isinstance(v, Verb) for v in verbs),
            f"{form.__name__} needs `verbs = (...)`: a tuple of Verbs, with no annotation",
        )
    for effect in ruleset.effects:
        _require(
            effect in COMMON_EFFECTS or not issubclass(effect, COMMON_EFFECTS),
            f"{effect.__name__} must subclass Effect itself: every viewer gets it whole",
        )


def _are_subclasses(classes: object, base: type) -> bool:
    return isinstance(classes, tuple | list) and all(
        isinstance(each, type) and issubclass(each, base) for each in classes
    )


def _vet_options(options: type[Struct]) -> None:
    for field in fields_of(options):
        _require(not field.required, f"the option {field.name} needs a default")
    _vet_option(inspect.type_info(options), options.__name__)


def _vet_option(kind: inspect.Type, path: str) -> None:
    match bare(kind):
        case inspect.StructType(cls=struct, fields=fields):
            _require(struct.__struct_config__.frozen, f"{struct.__name__} needs `frozen=True`")
            for field in fields:
                _vet_option(field.type, f"{path}.{field.name}")
        case inspect.VarTupleType(item_type=item):
            _vet_option(item, path)
        case inspect.TupleType(item_types=items):
            for item in items:
                _vet_option(item, path)
        case other:
            kinds = "a bool, number, text, Literal, enum, tuple or frozen struct, or that or None"
            _require(isinstance(other, _SCALARS), f"{path} must be {kinds}")


def _vet_usual_game(ruleset: AnyRuleset) -> None:
    game = ruleset.new_game(ruleset.options(), None)
    kind = type(game).__name__
    _require(type(game) in ruleset.forms, f"`new_game` returns a {kind}, which `forms` lacks")
    _require(
        game.players in ruleset.players,
        f"`new_game` makes {game.players} scores, and `players` does not allow that many seats",
    )
    stored = codec.decoders(ruleset).game.decode(codec.encode(game)[1:])
    _require(
        type(stored.options) is ruleset.options,
        f"{kind} must subclass Game[{ruleset.options.__name__}, ...], to name its options",
    )


def _vet_defaults(ruleset: AnyRuleset) -> None:
    """A record holds every option, so `verify` must be able to read the defaults back."""
    adapter_for(ruleset).read_options(catalogue.describe(ruleset).defaults)
