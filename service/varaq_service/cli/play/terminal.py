"""A seat, or a spectator's chair, in the terminal."""

import re
import select
import sys
from contextlib import suppress

from rich.columns import Columns
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

import varaq
from varaq import v1 as pb
from varaq_service.cards.words import counted
from varaq_service.cli.play import narration
from varaq_service.games import registry
from varaq_service.games.plain_screen import plain_screen
from varaq_service.games.screen import printable, row

# A 1 is no rank, but a bid such as 1S should look like the bid 2S.
_CARD = re.compile(r"\b([A1-9TJQK])([CDHS])\b|\bJK\b")
_SUITS = {"C": ("♣", "green"), "D": ("♦", "dark_orange"), "H": ("♥", "red"), "S": ("♠", "default")}
_SHORT_MENU = 40
_KEY_INTERVAL = 0.1
_LONGEST_LINE = 10_000  # the service refuses a long move, but hangs up on a huge one
_HELP = """Type a move or its number. Any letter case will do, and mostly the verb can be left out.
  moves   list every legal move
  hint    ask what a bot would do
  auto    let a bot finish the game for you
  quit    leave the table"""


def coloured(line: str) -> Text:
    """Each card becomes its rank and suit sign, which is as wide as its name."""
    text, position = Text(), 0
    for card in _CARD.finditer(line):
        text.append(line[position : card.start()])
        sign, colour = _SUITS[card[2]] if card[2] else ("", "magenta")
        text.append(card[1] + sign if card[2] else card[0], f"bold {colour}")
        position = card.end()
    return text.append(line[position:])


class Terminal:
    """`owner` is given for the host, who may start a lobby early."""

    def __init__(
        self, game: varaq.Game, stream: varaq.PlayStream, owner: varaq.Game | None
    ) -> None:
        self._game = game
        self._stream = stream
        self._starter = owner if sys.stdin.isatty() else None
        self._console = Console(highlight=False)
        self._on_autopilot = False
        self._has_helped = False

    def run(self) -> None:
        """Play or watch to the end. Leaving the table raises `EOFError`."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` a history and line editing)
        state, event = self._stream.state, pb.Event()
        for update in self._stream:
            state = update.state if update.HasField("state") else state
            for event in update.events:
                ruleset = registry.find(varaq.game_name(state.rules))
                self._say(*narration.narrate(event, state, ruleset))
            if varaq.has_ended(update.state):
                break
            if self._stream.should_move(update):
                self._take_turn(state)
            elif update.state.status == pb.GAME_STATUS_WAITING:
                self._wait_for_players(state)
            elif update.state.status == pb.GAME_STATUS_ACTIVE and not state.HasField("seat"):
                self._draw(state)
        self._say("", *narration.result(state, event))

    def _wait_for_players(self, state: pb.State) -> None:
        if self._stream.wait(0):
            return  # someone has come since
        missing = counted(sum(seat.free for seat in state.seats), "more player")
        offer = " Press Enter to start with bots instead." if self._starter else ""
        self._say(f"Waiting for {missing}.{offer}")
        while self._starter and not self._stream.wait(_KEY_INTERVAL):
            if select.select([sys.stdin], [], [], 0)[0]:
                input()
                self._starter.start()
                return

    def _draw(self, state: pb.State) -> None:
        ruleset = registry.find(varaq.game_name(state.rules))
        name = printable(state.rules.custom.name).replace("_", " ").capitalize() or "Game"
        title = f"{ruleset.title if ruleset else name}, deal {state.deal}"
        self._console.print()
        self._console.rule(Text(title), align="left", style="dim")
        screen = ruleset.screen if ruleset else plain_screen
        self._say(row("Scores", narration.scores(state)), *screen(state))

    def _take_turn(self, state: pb.State) -> None:
        """Ask until a move is made, or the turn has passed."""
        if not self._on_autopilot:
            self._draw(state)
            self._list_moves(state, _SHORT_MENU)
            if not self._has_helped:
                self._has_helped = True
                self._console.print("Type a move, or help.", style="dim")
        while True:
            try:
                move = self._game.hint() if self._on_autopilot else self._ask(state)
                if move:
                    self._stream.move(move, expected_version=state.version)
                    return
            except (varaq.StaleVersion, varaq.GameOver, varaq.NotYourTurn):
                self._say("The game has moved on.")
                return
            except (varaq.InvalidArgument, varaq.FailedPrecondition) as refusal:
                self._on_autopilot = False
                self._say(f"{refusal.message[:1].upper()}{refusal.message[1:]}.")

    def _ask(self, state: pb.State) -> str | None:
        """A move, or nothing if what was typed has been dealt with here."""
        typed = input("> ").strip()[:_LONGEST_LINE].encode(errors="replace").decode()
        if not sys.stdin.isatty():
            print()
        match typed.lower():
            case "" | "?" | "help":
                self._console.print(Text(_HELP))
                self._say(f"You can also type: {', '.join(state.extra_moves)}")
            case "moves":
                self._list_moves(state, len(state.legal_moves))
            case "hint":
                self._say(f"Hint: {self._game.hint()}")
            case "auto":
                self._on_autopilot = True
            case "quit" | "exit":
                raise EOFError
            case number if number.isdecimal() and len(number) < 6 and _is_numbered(state):
                if 1 <= int(number) <= len(state.legal_moves):
                    return state.legal_moves[int(number) - 1]
                self._say(f"Choose a number from 1 to {len(state.legal_moves)}.")
            case _:
                return typed
        return None

    def _list_moves(self, state: pb.State, most: int) -> None:
        moves = state.legal_moves if len(state.legal_moves) <= most else state.legal_moves[:3]
        numbered = _is_numbered(state)
        entries = [
            Text.assemble((f"{number:>2} " if numbered else "", "dim"), coloured(move))
            for number, move in enumerate(moves, start=1)
        ]
        self._console.print(Padding(Columns(entries, padding=(0, 3)), (1, 0, 0, 0), expand=False))
        if len(moves) < len(state.legal_moves):
            self._say(f"… and {len(state.legal_moves) - len(moves)} more like these.")
        elif state.more_legal_moves:
            self._say("… and there may be others.")

    def _say(self, *lines: str) -> None:
        for line in lines:
            self._console.print(coloured(line), soft_wrap=True)


def _is_numbered(state: pb.State) -> bool:
    """Moves such as "bid 2" get no numbers, since "2" is already short for one."""
    return not any(re.fullmatch(r"\w+ \d+", move) for move in state.legal_moves)
