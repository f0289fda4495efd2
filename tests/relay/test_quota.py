"""How a key's quota is shared between posts, decoration and reads."""

from beekeep.relay.quota import Quota


def decorations_in_a_minute(quota, **options):
    return sum(quota.take_decoration(second, **options) for second in range(0, 60, 2))


def test_decoration_gets_a_third_of_the_quota_and_typing_half_of_that():
    assert decorations_in_a_minute(Quota(60)) == 20
    assert decorations_in_a_minute(Quota(60), repeating=True) == 10


def test_decoration_gives_way_to_a_backlog_and_to_a_burst_of_posts():
    waiting, posting = Quota(60), Quota(60)
    waiting.posts_due = 10
    for _ in range(10):
        posting.count_event(0)

    assert (waiting.take_decoration(1), posting.take_decoration(1)) == (False, False)
    assert (waiting.wait_to_post(1), posting.wait_to_post(1)) == (0, 0)
    assert posting.take_decoration(11)


def test_a_limit_on_events_sheds_decoration_and_leaves_reads_alone():
    quota = Quota(60)

    quota.limited(7, now=100)

    assert (quota.wait_to_post(102), quota.take_read(102)) == (5, 0)
    assert not quota.take_decoration(110)


def test_reads_that_can_wait_leave_a_third_for_those_that_cannot():
    quota = Quota(60)

    for _ in range(20):
        assert quota.wait_for_spare_read(0) == quota.take_read(0) == 0

    assert (quota.wait_for_spare_read(0), quota.take_read(0)) == (5, 0)


def test_fifty_requests_in_twelve_seconds_leave_room_for_every_answer():
    quota, decorations = Quota(60), 0
    for number in range(50):
        now, quota.posts_due = number * 12 / 50, 1
        decorations += 2 * quota.take_decoration(now)  # a 👀, and later its removal
        quota.count_event(now)

    assert 0 < decorations <= 10
