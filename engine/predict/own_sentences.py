"""Put the writer's own sentences on the last chips."""

from wordpilot.engine.predict.suggestion import Kind, Suggestion
from wordpilot.engine.text.context import last_chunk, typed_word


def with_own(chips: list[Suggestion], own: list[str], text: str, count: int) -> list[Suggestion]:
    if not own:
        return chips
    # No word is begun inside a number, so there the phrase must say what it replaces.
    number = last_chunk(text) if typed_word(text) is None else ""
    best = [chip.text for chip in chips[:1]]
    phrases = [Suggestion(each, Kind.PHRASE, number) for each in own if each not in best]
    others = chips[:1] + [chip for chip in chips[1:] if chip.text not in own]
    return others[: count - len(phrases)] + phrases
