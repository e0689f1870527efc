"""Finding plug-ins, and refusing those that cannot work."""

from dataclasses import replace

import pytest

from tests.plugins.high_card import HIGH_CARD, HighCard
from tests.support.server import ANY_PORTS, ROOT, varaq_command
from varaq_service.app.plugins.loading import PluginError, load_plugin, plugged_in
from varaq_service.engine import CardsMoved, Struct
from varaq_service.games import registry


class Unfrozen(Struct):
    pass


class NoDefault(Struct, frozen=True):
    target: int


class WithList(Struct, frozen=True):
    wild: list[int] = []


class SecretlyMoved(CardsMoved, frozen=True):
    pass


class OtherForm(HighCard):
    pass


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"name": "High Card"}, "snake_case"),
        ({"players": 2}, "must be a range"),
        ({"players": range(3, 5)}, "makes 2 scores"),
        ({"options": Unfrozen}, "frozen=True"),
        ({"options": NoDefault}, "target needs a default"),
        ({"options": WithList}, "WithList.wild must be"),
        ({"forms": HighCard}, "must be a tuple"),
        ({"forms": (OtherForm,)}, "returns a HighCard, which `forms` lacks"),
        ({"effects": (SecretlyMoved,)}, "every viewer gets it whole"),
        ({"new_game": lambda options, players: 1 // 0}, "(?s)test_loading.py.*ZeroDivisionError"),
        ({"details": print}, "leave out `details`"),
    ],
)
def test_a_malformed_plugin_is_refused(changes, problem):
    with pytest.raises(PluginError, match=problem), plugged_in(replace(HIGH_CARD, **changes)):
        pass
    assert registry.find("high_card") is None


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("high_card", "write MODULE:NAME"),
        ("absent.py:GAME", "no such file"),
        ("absent_game:GAME", "No module named 'absent_game'"),
        ("tests.plugins.high_card:LOW_CARD", "has nothing named LOW_CARD"),
        ("tests.plugins.high_card:TABLE", "it is a Place, not a Ruleset"),
    ],
)
def test_a_source_that_gives_no_game_is_refused(source, problem):
    with pytest.raises(PluginError, match=problem):
        load_plugin(source)


def test_an_installed_plugin_needs_no_flag_and_a_second_of_its_name_stops_the_start(tmp_path):
    package = tmp_path / "cardsharp-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: cardsharp\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[varaq.games]\nhigh = cardsharp:HIGH_CARD\n")
    (tmp_path / "cardsharp.py").write_text((ROOT / "tests/plugins/high_card.py").read_text())

    def run(*arguments):
        # `python -m` puts the current folder on the path, where packages are looked for.
        return varaq_command(*arguments, cwd=tmp_path)

    played = run("arena", "high_card", "easy", "random", "--deals", 1)
    assert played.stdout.startswith("High card, 2 seats"), played.stderr
    rival = f"{ROOT}/tests/plugins/high_card.py:HIGH_CARD"
    refused = run("serve", *ANY_PORTS, "--data-dir", tmp_path / "data", "--game", rival)
    assert refused.returncode == 2
    assert "named high_card: cardsharp:HIGH_CARD of the package cardsharp and" in refused.stderr
