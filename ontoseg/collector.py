"""Keeps Python's garbage collector from walking over data that holds no cycle."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

#: New objects between two collections. Python's own 700 suits a program that keeps few.
_YOUNG_OBJECTS = 20_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes millions of lasting tuples: collecting meanwhile doubles its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # Straight to the oldest generation, which spares two walks over all of it.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a process of ontoseg's own. A caller's process keeps its settings."""
    gc.set_threshold(_YOUNG_OBJECTS)
    # The system takes the memory back at once, where Python would walk over it all first.
    atexit.register(gc.freeze)
