"""Train the low-rank adapter that tunes SmolLM2 to everyday writing.

Needs `pip install torch transformers`, which WordPilot itself does not use. It runs on a CPU.
"""

import argparse
import lzma
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM

RANK = 8
LEARNING_RATE = 1.5e-3
BATCH_TOKENS = 768
LONGEST_LINE = 192
# Each file's share of the tokens.
SHARES = {
    "hc-twitter": 0.27,
    "hc-blogs": 0.24,
    "hc-news": 0.10,
    "chitchat": 0.09,
    "aac-train": 0.08,
    "enron": 0.08,
    "goemotions": 0.05,
    "masc": 0.04,
    "tatoeba": 0.03,
    "ubuntu-irc": 0.02,
}


def batches(corpus: Path, tokenizer: Tokenizer, total: int, seed: int) -> Iterator[list[list[int]]]:
    """Yield lines of like length, each after the token that starts a document."""
    chance = random.Random(seed)
    lines = []
    for name, share in SHARES.items():
        texts = lzma.decompress((corpus / f"{name}.txt.xz").read_bytes()).decode().splitlines()
        chance.shuffle(texts)
        wanted = share * total
        for text in texts * 2:
            lines.append([0, *tokenizer.encode(text.replace("’", "'")).ids][:LONGEST_LINE])
            wanted -= len(lines[-1])
            if wanted <= 0:
                break
    chance.shuffle(lines)
    lines.sort(key=len)
    groups: list[list[list[int]]] = [[]]
    for line in lines:
        if (len(groups[-1]) + 1) * len(line) > BATCH_TOKENS:
            groups.append([])
        groups[-1].append(line)
    chance.shuffle(groups)
    yield from groups


def attach(name: str, layer: Any) -> dict[str, Any]:
    """Make the layer compute (weight + up @ down) @ input, and give the two new matrices."""
    down = (torch.randn(RANK, layer.in_features) / layer.in_features**0.5).requires_grad_()
    up = torch.zeros(layer.out_features, RANK, requires_grad=True)
    layer.register_forward_hook(
        lambda _, inputs, output: output + inputs[0] @ down.T.bfloat16() @ up.T.bfloat16()
    )
    return {f"{name}.down": down, f"{name}.up": up}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a folder with SmolLM2's published files")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--tokens", type=int, default=700_000)
    parser.add_argument("--start", type=Path, help="an adapter to train further")
    parser.add_argument("--seed", type=int, default=0, help="chooses the lines")
    options = parser.parse_args()

    torch.manual_seed(0)
    model = AutoModelForCausalLM.from_pretrained(options.model, dtype=torch.bfloat16)
    model.requires_grad_(False)
    adapter: dict[str, Any] = {}
    for name, layer in model.named_modules():
        if name.endswith("_proj"):
            adapter |= attach(name, layer)
    for name, part in (load_file(options.start) if options.start else {}).items():
        adapter[name].data.copy_(part)
    tokenizer = Tokenizer.from_file(str(options.model / "tokenizer.json"))
    steps = list(batches(options.corpus, tokenizer, options.tokens, options.seed))
    rate = LEARNING_RATE / 2 if options.start else LEARNING_RATE
    optimiser = torch.optim.AdamW(adapter.values(), rate, (0.9, 0.98), fused=True)
    for step, lines in enumerate(steps, start=1):
        width = max(map(len, lines))
        tokens = torch.tensor([line + [-100] * (width - len(line)) for line in lines])
        logits = model(tokens[:, :-1].clamp(min=0), use_cache=False).logits
        loss = torch.nn.functional.cross_entropy(logits.flatten(0, 1), tokens[:, 1:].flatten())
        loss.backward()
        torch.nn.utils.clip_grad_norm_(adapter.values(), 1.0)
        optimiser.param_groups[0]["lr"] = rate * min(step / 20, 1 - step / len(steps))
        optimiser.step()
        optimiser.zero_grad()
        print(f"step {step} of {len(steps)}: loss {loss.item():.2f}", flush=True)
        if step % 50 == 0 or step == len(steps):
            save_file(
                {name: part.detach().half() for name, part in adapter.items()}, options.output
            )


if __name__ == "__main__":
    main()
