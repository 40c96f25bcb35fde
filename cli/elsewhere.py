"""What `wordpilot ibus` and `wordpilot tray` share."""

from typing import NoReturn

from wordpilot.engine import WordPilotError
from wordpilot.engine.service.settings import SharedSettings


def choose_learning(learns: bool) -> None:
    SharedSettings(complain=refuse).learns_elsewhere = learns
    print(f"WordPilot {'learns' if learns else 'does not learn'} from other applications.")


def refuse(message: str) -> NoReturn:
    raise WordPilotError(message)
