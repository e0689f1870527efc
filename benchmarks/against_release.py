"""Today's strong bot against the last release's: `python -m benchmarks.against_release --help`."""

import statistics

import typer

from benchmarks.bridge_strong import figure
from benchmarks.release import Release
from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.table.offline import OfflineTable

USUAL_SEATS = {"hearts": 4, "pasur": 2}


def main(game: str, deals: int = 300, seed: str = "final", players: int = 0) -> None:
    """The two sit in turn around the table, and each deal is played again with seats exchanged."""
    release, seats = Release(), range(players or USUAL_SEATS[game])
    seconds: dict[bool, list[float]] = {False: [], True: []}
    leads = []
    for number in range(deals):
        request = pb.CreateGameRequest(seed=f"{seed} {number}", max_deals=1)
        request.seats.extend(pb.SeatRequest(bot=pb.BOT_LEVEL_STRONG) for _ in seats)
        getattr(request.rules, game).SetInParent()
        lead = 0.0
        for old_seats in (seats[::2], seats[1::2]):
            offline = OfflineTable(*new_game(request, "game"))
            for seat, spent in release.play(request, offline, old_seats):
                seconds[seat in old_seats].append(spent)
            played = offline.table.game
            lead += sum(-played.scores[n] if n in old_seats else played.scores[n] for n in seats)
        leads.append((-lead if played.lowest_wins else lead) / len(seats))
    print(f"Points a deal, today's bot against the release's: {figure(leads)}")
    for is_old, times in seconds.items():
        mean, worst = 1000 * statistics.mean(times), 1000 * max(times)
        print(f"{'release' if is_old else 'today'}: {mean:.0f} ms a move, {worst:.0f} ms at worst")


if __name__ == "__main__":
    typer.run(main)
