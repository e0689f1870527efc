import pytest

from varaq_service.store import keys
from varaq_service.store.errors import UnfitStore
from varaq_service.store.redis import url


@pytest.mark.parametrize(
    ("text", "form", "seeds", "options"),
    [
        ("redis://cache", "single", [("cache", 6379)], {}),
        ("redis://u:p%40s@[::1]:7/2\n", "single", [("::1", 7)], {"password": "p@s", "db": 2}),
        ("unix:///run/a%20b.sock?db=3", "single", [("/run/a b.sock", 0)], {"db": 3}),
        ("redis+sentinel://:p@a,b:1/games/4", "sentinel", [("a", 26379), ("b", 1)], {"db": 4}),
        (
            "rediss+cluster://a:1,b:2?ssl_ca_certs=ca",
            "cluster",
            [("a", 1), ("b", 2)],
            {"ssl_ca_certs": "ca"},
        ),
    ],
)
def test_urls(text, form, seeds, options):
    parsed = url.parse(text)
    assert (parsed.form, parsed.seeds) == (form, seeds)
    assert options.items() <= parsed.options.items()


@pytest.mark.parametrize(
    "text",
    [
        "http://:s3cret@a",
        "redis://:s3cret@a:port",
        "redis://:s3cret@a,b",
        "redis://:s3cret@a/games",
        "redis://:s3cret/x@a",
        "redis://:s3cret@a?colour=red",
        "redis+sentinel://:s3cret@a",
    ],
)
def test_a_bad_url_is_refused_without_its_password(text):
    with pytest.raises(UnfitStore) as refused:
        url.parse(text)
    assert "s3cret" not in str(refused.value)


def test_shards_spread_evenly_over_the_slots_and_never_change():
    assert [keys.slot_of(tag) // 256 for tag in keys.TAGS] == list(range(64))
    assert keys.slot_of("123456789") == 0x31C3  # the Cluster specification's check value
    assert (keys.TAGS[0], keys.TAGS[63], keys.shard_for("app", "id")) == ("00.129", "3f.48", 46)
