"""`wordpilot ibus`."""

import sys
from argparse import Namespace

from wordpilot.cli.elsewhere import choose_learning, refuse
from wordpilot.cli.lasting import lasting
from wordpilot.engine import WordPilotError
from wordpilot.engine.service.settings import PAUSE_KEYS, SharedSettings


def run(options: Namespace) -> int:
    if sys.platform != "linux":
        raise WordPilotError("IBus is on Linux only. On Windows, use `wordpilot tray`.")
    with lasting():
        from wordpilot.desktop import predictor
        from wordpilot.desktop.ibus import server, switch
        from wordpilot.desktop.ibus.stand_in import StandIn

    settings = SharedSettings(complain=refuse)
    if options.serve:
        server.run()
    elif options.predict is not None:
        stand_in = StandIn(options.predict)
        predictor.run(stand_in.heard.set)
        stand_in.take_over()
    elif options.login:
        switch.start_at_login()
    elif options.off:
        switch.turn_off()
        print("WordPilot is off in other applications.")
    elif options.learn is not None:
        choose_learning(options.learn)
    else:
        switch.turn_on()
        settings.load()
        print(
            "WordPilot is on in other applications, now and at each login.\n"
            f"F1, F2 and F3 take a word. {PAUSE_KEYS[settings.pause_key]} pauses it."
        )
    return 0
