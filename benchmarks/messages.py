"""Count the keys that a writer's own sentences take: each after two uses, and day by day."""

import argparse
import random
import re
from itertools import product
from pathlib import Path
from statistics import mean

from wordpilot.engine import Assistant

GOAL = 6
DAYS, EACH_DAY = 30, 30


def all_messages():
    lines = Path(__file__).with_name("daily_messages.txt").read_text("utf-8").splitlines()[1:]
    patterns = ([part.split("|") for part in re.split("[{}]", line)] for line in lines)
    return ["".join(parts) for pattern in patterns for parts in product(*pattern)]


def keys_for(assistant, message):
    """Count letters and picks. The longest right suggestion is taken, even if it is a number."""
    keys = done = 0
    while done < len(message):
        start = message.rfind(" ", 0, done) + 1
        offered = [each.text for each in assistant.suggest(message[:done], phrases=True)]
        ends = [start + len(each) for each in offered if message.startswith(each, start)]
        end = max((end for end in ends if not message[end : end + 1].isalnum()), default=0)
        keys, done = keys + 1, max(done + 1, end + (message[end : end + 1] == " "))
    return keys


def report(name, keys):
    within = 100 * mean(each <= GOAL for each in keys)
    print(f"{name:44}{len(keys):6}{mean(keys):7.2f}{max(keys):6}{within:9.1f}", flush=True)


def written_twice(load, messages):
    assistant = load()
    assistant.learn("\n".join(messages * 2))
    return [keys_for(assistant, message) for message in messages]


def one_word_differs(load, messages, chance):
    """Count the keys up to a word that is new, in a long sentence that is the only one learned."""
    keys = []
    for message in messages:
        assistant, words = load(), message.split()
        assistant.learn(f"{message}\n{message}")
        start = " ".join(words[: chance.randrange(len(words) // 2, len(words))])
        keys.append(keys_for(assistant, start))
    return keys


def day_by_day(load, messages, chance):
    """A few messages come daily and most are rare, so many are variations of earlier ones."""
    assistant, seen = load(), []
    odds = [1 / rank for rank in range(1, len(messages) + 1)]
    keys = {"written twice before": [], "the others": []}
    for number, message in enumerate(chance.choices(messages, odds, k=DAYS * EACH_DAY)):
        if number >= DAYS * EACH_DAY // 2:
            kind = "written twice before" if seen.count(message) > 1 else "the others"
            keys[kind].append(keys_for(assistant, message))
        assistant.learn(message)
        seen.append(message)
    return keys


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--neural", action="store_true")
    options = parser.parse_args()
    assistant = Assistant.load(neural=options.neural)

    def load():
        assistant.profile.erase()
        return assistant

    chance, messages = random.Random(0), all_messages()
    chance.shuffle(messages)
    print(f"{'Keys for a message':44}{'count':>6}{'mean':>7}{'most':>6}{f'% in {GOAL}':>9}")
    for count in (10, 100, len(messages)):
        report(f"{count} written twice", written_twice(load, messages[:count]))
    bare = [message.rstrip(".?!") for message in messages]
    report("the same, with no final marks", written_twice(load, bare))
    long = [message for message in messages if message.count(" ") > 11][:40]
    report("up to a word that differs", one_word_differs(load, long, chance))
    for kind, keys in day_by_day(load, messages, chance).items():
        report(f"a month of talk: {kind}", keys)


if __name__ == "__main__":
    main()
