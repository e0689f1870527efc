"""Both readers take a Timestamp, and name its field when it is no time."""

import pytest

from varaq import v1 as pb
from varaq_service.api import json_in
from varaq_service.api.wire import read_request
from varaq_service.cards.refusals import InvalidRequest


def from_query(time):
    return pb.Event(**json_in.from_query(pb.Event.DESCRIPTOR, [("time", time)]))


def test_a_time_is_read_with_its_offset():
    assert from_query("1970-01-01T03:30:01.5+03:30").time.ToMilliseconds() == 1500


@pytest.mark.parametrize(
    "time", ["", "today", "2030-01-31", "2030-13-31T18:00:00Z", "0001-01-01T00:00:00+09:00"]
)
def test_text_that_is_no_time_is_refused(time):
    with pytest.raises(InvalidRequest, match=r"^time must be a time"):
        from_query(time)


@pytest.mark.parametrize("time", [{"seconds": 2**60}, {"nanos": -1}])
def test_numbers_that_are_no_time_are_refused(time):
    with pytest.raises(InvalidRequest, match=r"^time must be a time"):
        read_request(pb.Event, pb.Event(time=time).SerializeToString())
