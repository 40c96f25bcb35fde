"""Order, group and find integer keys."""

import numpy as np

from wordpilot.engine.base.arrays import Integers, Mask

_KEY_BITS = 63


def sort_with(keys: Integers, values: Integers | None = None) -> tuple[Integers, Integers]:
    """Sort 64-bit keys, which this spoils, and their values: by default, their positions."""
    values = np.arange(len(keys)) if values is None else values
    bits = int(values.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > _KEY_BITS:
        order = np.lexsort((values, keys))
        return keys[order], values[order]
    # numpy sorts numbers several times as fast as it sorts their positions.
    keys <<= bits
    keys |= values
    keys.sort()
    values = keys & ((1 << bits) - 1)
    keys >>= bits
    return keys, values


def begins_run(ordered: Integers) -> Mask:
    begins = np.ones(len(ordered), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=begins[1:])
    return begins


def numbered(keys: Integers) -> Integers:
    """Give each key its rank among the distinct keys. Spoils `keys`."""
    keys, order = sort_with(keys)
    keys[order] = begins_run(keys).cumsum() - 1
    return keys


def positions_in(ordered: Integers, wanted: Integers) -> Integers:
    """Do as `searchsorted`, without its jumps through memory. Spoils `wanted`."""
    wanted, order = sort_with(wanted)
    positions = np.empty(len(wanted), np.int32)
    positions[order] = ordered.searchsorted(wanted)
    return positions


def joined(high: Integers, low: Integers, size: int) -> Integers:
    """Give one key for each pair of numbers. Those in `low` are below `size`."""
    keys: Integers = np.multiply(high, size, dtype=np.int64)
    keys += low
    return keys
