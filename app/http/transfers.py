"""Bound the time and the memory of bodies that are on their way in or out."""

import asyncio


def was_cut_off(transfer: asyncio.Timeout) -> bool:
    return transfer.when() == 0


class Transfers:
    """Only bytes that are really here count, so a client gains nothing by declaring more."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._held: dict[asyncio.Timeout, tuple[int, int]] = {}

    def hold(self, transfer: asyncio.Timeout, body: object, size: int) -> None:
        """Call this at each step. Past the capacity, those that have stalled longest time out at once."""
        if was_cut_off(transfer):
            return
        self.release(transfer)
        self._held[transfer] = (id(body), size)
        # Clients that are sent one and the same body count once.
        while len(sizes := dict(self._held.values())) > 1 and sum(sizes.values()) > self._capacity:
            stalled = next(iter(self._held))
            self.release(stalled)
            if not stalled.expired():
                stalled.reschedule(0)

    def release(self, transfer: asyncio.Timeout) -> None:
        self._held.pop(transfer, None)
