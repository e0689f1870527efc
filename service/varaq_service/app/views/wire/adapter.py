"""What the API needs to carry one game's options and details."""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import Any

from msgspec import Struct

from varaq import v1 as pb
from varaq_service.games.ruleset import AnyRuleset


class WireAdapter(ABC):
    def __init__(self, ruleset: AnyRuleset) -> None:
        self.ruleset = ruleset
        self.rules_message = lru_cache(maxsize=256)(self.new_rules_message)
        """Shared between callers: copy it, and never change it."""

    @abstractmethod
    def read_options(self, rules: pb.Rules) -> Struct:
        """Raises `InvalidRequest`, naming the option."""

    @abstractmethod
    def new_rules_message(self, options: Struct) -> pb.Rules: ...

    @abstractmethod
    def options_as_json(self, options: Struct) -> dict[str, Any]:
        """As REST gives them."""

    @abstractmethod
    def describe_options(self, defaults: Struct) -> list[pb.RuleOption]: ...

    @abstractmethod
    def write_details(self, details: object, state: pb.State) -> None:
        """Replaces any that the state has."""
