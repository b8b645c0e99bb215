from datetime import datetime, timedelta, timezone
from email.utils import format_datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.clock import timestamp
from newsdesk.ingest.dates import parse_time


@pytest.mark.parametrize(
    "text",
    [
        "Mon, 01 Jun 2020 12:00:00 CEST",
        "Mon, 01 Jun 2020 11:00:00 BST",
        "Mon, 1 Jun 2020 20:00 AEST",
        "2020-06-01 19:00 JST",
        "2020-06-01 12:00 GMT+2",
        "2020-06-01T10:00:00",
        "June 1, 2020 6:00 AM ET",
        "01.06.2020 10:00",
        "1591005600",
        "Mon, 01 Jun 2020 10:00:00 +0000 GMT",
        "Mon Jun 01 2020 12:00:00 GMT+0200 (Central European Summer Time)",
        "Mon, 01 Jun 2020 12:00:00 Europe/Paris",
        "2020-06-01T12:00:00+02:00[Europe/Paris]",
        "Mon, 01 Jun 2020 06:00:00 Eastern Daylight Time",
        "Mon, 01 Jun 2020 14:30:00 IRDT",
        "lun., 01 juin 2020 12:00:00 +0200",
        "Mo, 01 Juni 2020 12:00:00 MESZ",
    ],
)
def test_one_moment_in_many_forms(text):
    assert parse_time(text) == "2020-06-01T10:00:00Z"


@pytest.mark.parametrize("text", ["", "soon", "10:00", "June 2020", "0001-01-01", "2020-02-30"])
def test_incomplete_or_absurd_date_is_none(text):
    assert parse_time(text) is None


@given(st.datetimes(datetime(1901, 1, 1), datetime(2200, 1, 1)), st.integers(-720, 840))
def test_standard_forms_round_trip(local, minutes):
    moment = local.replace(tzinfo=timezone(timedelta(minutes=minutes)))
    assert parse_time(format_datetime(moment)) == timestamp(moment)
    assert parse_time(moment.isoformat()) == timestamp(moment)
