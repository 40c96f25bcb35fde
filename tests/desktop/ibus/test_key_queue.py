import asyncio

from jeepney import DBusAddress, new_method_call

from wordpilot.desktop.ibus.key_queue import KeyQueue


def answers(*calls):
    """Give the order of the answers, if a comma must wait until there has been a report."""
    answered = []

    async def serve():
        queue = KeyQueue(
            lambda call: answered.extend(call.body),
            must_wait=lambda key: key.body == (",",) and "SetSurroundingText" not in answered,
        )
        for call in calls:
            method = "ProcessKeyEvent" if len(call) == 1 else call
            queue.take(new_method_call(DBusAddress("/", "a.b"), method, "s", (call,)))
        async with asyncio.timeout(30):
            while len(answered) < len(calls):
                await asyncio.sleep(0.01)

    asyncio.run(serve())
    return answered


def test_a_report_overtakes_the_key_that_waits_for_it_but_no_key_does():
    assert answers("a", ",", "b", "SetSurroundingText") == ["a", "SetSurroundingText", ",", "b"]


def test_keys_go_before_a_change_of_focus():
    assert answers(",", "b", "FocusOut") == [",", "b", "FocusOut"]


def test_keys_go_on_if_no_report_comes():
    assert answers(",", "b") == [",", "b"]
