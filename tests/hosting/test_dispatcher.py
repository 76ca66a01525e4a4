"""Patience here is either endless or none to speak of."""

from threading import Barrier, Event, current_thread

import pytest

from eda_site.hosting.dispatcher import Dispatcher

FOR_EVER = 600
SOON = 30


class Request:
    def __init__(self, work=lambda: None, errand=0):
        self.errand = errand
        self.work, self.begun, self.done, self.thread = work, Event(), Event(), None

    def service(self):
        self.thread = current_thread()
        self.begun.set()
        self.work()
        self.done.set()


def sent(dispatcher, *requests):
    for request in requests:
        dispatcher.add_task(request)
    return requests


def test_like_requests_wait_their_turn_and_keep_their_order():
    dispatcher, go, order = Dispatcher(4, FOR_EVER), Event(), []
    assert sent(dispatcher, Request(go.wait))[0].begun.wait(SOON)
    later = sent(dispatcher, *(Request(lambda n=n: order.append(n)) for n in range(50)))
    assert not later[0].begun.wait(0.1)
    go.set()
    assert later[-1].done.wait(SOON)
    assert order == list(range(50))


def test_what_was_quick_last_time_goes_before_what_was_slow():
    dispatcher, go, order = Dispatcher(1, FOR_EVER), Event(), []
    page, poll, other = range(3)
    sent(dispatcher, Request(lambda: Event().wait(0.05), page))
    for _ in range(5):
        assert sent(dispatcher, Request(errand=poll))[0].done.wait(SOON)
    assert sent(dispatcher, Request(go.wait, other))[0].begun.wait(SOON)
    waiting = sent(dispatcher, *(Request(lambda e=e: order.append(e), e) for e in (page, poll)))
    Event().wait(0.2)
    go.set()
    assert all(request.done.wait(SOON) for request in waiting)
    assert order == [poll, page]


@pytest.mark.parametrize("patience", [0, 0.01])
def test_slow_requests_hold_up_nobody_while_a_thread_is_left(patience):
    dispatcher, all_begun = Dispatcher(5, patience), Barrier(5)
    requests = sent(dispatcher, *(Request(lambda: all_begun.wait(SOON)) for _ in range(10)))
    assert all(request.done.wait(SOON) for request in requests)
    assert len({request.thread for request in requests}) == 5


def test_a_request_that_fails_is_logged_and_its_thread_goes_on(caplog):
    _, second = sent(Dispatcher(1, FOR_EVER), Request(lambda: 1 / 0), Request())
    assert second.done.wait(SOON)
    assert "ZeroDivisionError" in caplog.text


def test_stopping_finishes_what_has_begun_and_begins_no_more():
    dispatcher = Dispatcher(2, FOR_EVER)
    (first,) = sent(dispatcher, Request(lambda: Event().wait(1)))
    assert first.begun.wait(SOON)
    (second,) = sent(dispatcher, Request())
    dispatcher.shutdown()
    assert first.done.is_set()
    (third,) = sent(dispatcher, Request())
    assert not third.begun.wait(0.1)
    assert not second.begun.is_set()
