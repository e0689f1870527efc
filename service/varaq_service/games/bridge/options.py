"""The options of Bridge."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct


class Form(IntEnum):
    STANDARD = 1
    SHORT = 2
    CHINESE = 3
    DUMMY = 4


class Scoring(IntEnum):
    RUBBER = 1
    DUPLICATE = 2


class Options(Struct, frozen=True):
    form: Form = Form.STANDARD
    scoring: Scoring = Scoring.RUBBER
    honours: bool = True
    tour: bool = False
    boards: Annotated[int, Meta(ge=1, le=1000)] = 8
    first_board: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    owner_sees_closed_dummy: bool = False
