import hmac
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from dicehall.games.dice import Streams, commit, draw, hmac_sha256

SECRET = bytes(range(32))


def test_the_published_vector():
    assert commit(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert draw(SECRET, 0, "abc", 0, 6) == (3, 2, 2, 2, 3, 2)


def test_high_bytes_are_skipped_and_further_blocks_follow():
    stream = b"".join(hmac.digest(SECRET, b"1:x:7:%d" % block, "sha256") for block in range(20))
    assert max(stream[:400]) >= 252
    assert list(draw(SECRET, 1, "x", 7, 400)) == [b % 6 + 1 for b in stream if b < 252][:400]


def test_sixty_thousand_dice_fall_evenly():
    faces = Counter(face for n in range(10_000) for face in draw(SECRET, 0, "even", n, 6))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    chi_squared = sum((count - 10_000) ** 2 / 10_000 for count in faces.values())
    assert chi_squared < 15.09  # the 99th percentile, with five degrees of freedom


def test_a_seat_without_a_salt_uses_the_first_salt_so_far():
    streams = Streams.fresh(3)
    assert streams.throw(SECRET, 0, None, 5) == draw(SECRET, 0, "", 0, 5)
    streams = streams.after_roll(0, None).after_roll(1, "first").after_roll(2, "second")
    assert streams.throw(SECRET, 0, None, 5) == draw(SECRET, 0, "first", 1, 5)
    assert streams.throw(SECRET, 2, None, 5) == draw(SECRET, 2, "second", 1, 5)


@given(st.binary(max_size=64), st.binary(max_size=200))
def test_the_dice_use_the_standard_hmac(key, message):
    assert hmac_sha256(key, message) == hmac.digest(key, message, "sha256")
