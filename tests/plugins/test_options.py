"""A plug-in's options, read from a Struct and described for a form."""

import pytest

import varaq
from tests.plugins.high_card import HIGH_CARD, Bonus, Options, Pace
from varaq import v1 as pb
from varaq_service.app.plugins.loading import plugged_in
from varaq_service.app.views.catalogue import describe
from varaq_service.app.views.wire import read_rules
from varaq_service.cli.game_choice import rules_with
from varaq_service.engine import Card, InvalidRequest


@pytest.fixture(autouse=True)
def _loaded():
    with plugged_in(HIGH_CARD):
        yield


def test_options_are_described_for_a_form():
    options = {option.name: option for option in describe(HIGH_CARD).options}
    assert options["hand_size"] == pb.RuleOption(
        name="hand_size",
        type=pb.RULE_OPTION_TYPE_INTEGER,
        description="How many cards each seat gets.",
        default_value="3",
        minimum=1,
        maximum=10,
    )
    assert options["deals"].description == "How many deals."
    kinds = {
        name: (pb.RuleOptionType.Name(each.type)[17:], each.default_value, *each.values)
        for name, each in options.items()
    }
    assert kinds == {
        "hand_size": ("INTEGER", "3"),
        "deals": ("INTEGER", "1", "1", "2"),
        "open_stock": ("BOOLEAN", "false"),
        "pace": ("ENUM", "slow", "slow", "very_fast"),
        "style": ("ENUM", "plain", "fancy", "plain"),
        "motto": ("TEXT", ""),
        "limit": ("INTEGER", "7"),
        "bonus": ("JSON", '{"lucky_card": null, "points": 1}'),
        "barred": ("JSON", "[]"),
    }


def test_the_command_line_gives_every_kind_of_option():
    typed = ["open-stock", "pace=VERY-FAST", "motto=A-b=C", "limit=-3", 'barred=["2C"]']
    _, options = read_rules(rules_with(describe(HIGH_CARD), [*typed, 'bonus={"points": 2}']))
    assert options == Options(
        open_stock=True,
        pace=Pace.VERY_FAST,
        motto="A-b=C",
        limit=-3,
        barred=(Card.C2,),
        bonus=Bonus(points=2),
    )


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"handSize": 2}, "handSize is not an option: those are hand_size, deals"),
        ({"hand_size": 11}, "hand_size must be from 1 to 10, not 11"),
        ({"hand_size": 1.5}, "hand_size must be a whole number"),
        ({"hand_size": True}, "hand_size must be a whole number"),
        ({"limit": 2**31}, "limit must be a whole number that fits in 32 bits"),
        ({"deals": 3}, "deals must be 1 or 2, not 3"),
        ({"open_stock": 1}, "open_stock must be true or false"),
        ({"pace": ["slow"]}, "pace must be slow or very_fast"),
        ({"motto": "x" * 21}, "motto may have 20 characters at most"),
        ({"bonus": 3}, "bonus must be an object"),
        ({"bonus": {"points": -6}}, "bonus.points must be from -5 to 5"),
        ({"barred": ["2C", None]}, "barred[1] must be AC, 2C, 3C or another"),
        ({"barred": ["2C"] * 3}, "barred will not do: Expected `array` of length <= 2"),
    ],
)
def test_a_bad_option_is_named(options, refusal):
    with pytest.raises(InvalidRequest) as refused:
        read_rules(varaq.rules_for("high_card", options))
    assert refused.value.message.startswith(f"rules.custom.options.{refusal}")


@pytest.mark.parametrize("name", ["go_fish", "pasur", "custom:high_card", ""])
def test_custom_rules_reach_only_a_plugin_of_that_name(name):
    with pytest.raises(InvalidRequest, match="no plug-in here: there are high_card"):
        read_rules(pb.Rules(custom={"name": name}))
