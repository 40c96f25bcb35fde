"""`wordpilot tray`."""

import sys
from argparse import Namespace

from wordpilot.cli.elsewhere import choose_learning
from wordpilot.engine import WordPilotError


def run(options: Namespace) -> int:
    if sys.platform != "win32":
        raise WordPilotError("The tray icon is for Windows. On Linux, use `wordpilot ibus`.")
    from wordpilot.desktop.windows import switch

    if options.serve:
        from wordpilot.gui.tray import app

        app.run()
    elif options.keys:
        from wordpilot.desktop.windows import hook

        switch.become_part()
        hook.run()
    elif options.predict:
        from wordpilot.desktop import predictor

        switch.become_part()
        predictor.run()
    elif options.quit:
        return 0 if switch.stop() else 1
    elif options.off:
        switch.turn_off()
        print("WordPilot is off in other applications.")
    elif options.learn is not None:
        choose_learning(options.learn)
    elif options.login is not None:
        switch.start_at_login(options.login)
        print(f"WordPilot {'starts' if options.login else 'does not start'} at login.")
    else:
        switch.turn_on()
        print("WordPilot is on in other applications. Its icon is beside the clock.")
    return 0
