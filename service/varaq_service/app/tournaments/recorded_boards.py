"""The boards of a tournament's game, into its record and back."""

from collections.abc import Sequence

from varaq import v1 as pb
from varaq_service.app import fields
from varaq_service.cards.game import AnyGame
from varaq_service.cards.refusals import InvalidRequest
from varaq_service.games.bridge.duplicate import Boards, Conditions
from varaq_service.games.bridge.forms import game_of_boards
from varaq_service.games.bridge.rules import Bridge
from varaq_service.games.bridge.wire import board_message


def boards_of(game: AnyGame) -> list[pb.BridgeBoard]:
    if not isinstance(game, Bridge) or not isinstance(game.match, Boards):
        return []
    return [board_message(each.number, each.dealer, each.vulnerable) for each in game.match.listed]


def with_boards(undealt: AnyGame, boards: Sequence[pb.BridgeBoard]) -> AnyGame:
    if not boards:
        return undealt
    game = game_of_boards(
        tuple(
            Conditions(
                board.number,
                fields.number(f"boards[{index}].dealer", board.dealer, most=3),
                (board.north_south_vulnerable, board.east_west_vulnerable),
            )
            for index, board in enumerate(boards)
        )
    )
    if game.options != undealt.options:
        raise InvalidRequest("boards", "do not fit the record's rules")
    return game
