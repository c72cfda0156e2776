"""Which frames to draw before they are wanted, and which the browser can forget."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from itertools import islice, product

from gdlib.live.dials import Position

MOST_AHEAD = 200  # frames around one position; once they are sent, the kernel is left in peace


class Trail:
    """How the learner has been moving. The same dial is likeliest to move next, the same way."""

    def __init__(self, counts: Sequence[int]) -> None:
        self.counts = counts  # of each dial's places, or 0 if it is not drawn ahead
        self.here: Position = ()
        self.last, self.heading = 0, [1] * len(counts)

    def go_to(self, position: Position) -> None:
        for dial, (old, new) in enumerate(zip(self.here, position)):
            if self.counts[dial] and new != old and None not in (old, new):
                self.last, self.heading[dial] = dial, 1 if new > old else -1
        self.here = position

    def likely(self) -> list[Position]:
        """Positions near the present one, likeliest first."""
        here, last, dials = self.here, self.last, range(len(self.here))
        moves = list(map(self._moves, dials))
        # Any one tick box among several is less likely to be next than a slider is.
        order = sorted(dials, key=lambda dial: (dial != last, -self.counts[dial]))

        def along(dial: int, start: int, stop: int, origin: Position = here) -> Iterator[Position]:
            for place in moves[dial][start:stop]:
                yield (*origin[:dial], place, *origin[dial + 1 :])

        def everywhere() -> Iterator[Position]:
            for rank, dial in product(range(2), order):  # onwards, and then back
                yield from along(dial, rank, rank + 1)
            yield from along(last, 2, 6)
            for rank, dial in enumerate(order):  # two moves away
                yield from along(dial, 2, 4 if dial != last else 2)
                for origin, other in product(along(dial, 0, 2), order[rank + 1 :]):
                    yield from along(other, 0, 2, origin)
            yield from along(last, 6, 40)
            for distance, dial in product(range(4, max(self.counts, default=0)), order):
                if dial != last or distance >= 40:
                    yield from along(dial, distance, distance + 1)

        return list(islice(everywhere(), MOST_AHEAD))

    def _moves(self, dial: int) -> list[int]:
        """A dial's other places, nearest first."""
        place, lean = self.here[dial], self.heading[dial] / 10
        others = [other for other in range(self.counts[dial]) if other != place]
        return sorted(others, key=lambda other: abs(other - place - lean))


class Sent:
    """The frames that the browser holds, and their sizes."""

    def __init__(self) -> None:
        self.sizes: OrderedDict[Position, int] = OrderedDict()

    def touch(self, positions: Sequence[Position]) -> None:
        for position in reversed(positions):
            if position in self.sizes:
                self.sizes.move_to_end(position)

    def trim(self, room: int) -> list[Position]:
        """Drop the frames that have gone unwanted longest, until the rest fit."""
        excess, dropped = sum(self.sizes.values()) - room, []
        while excess > 0:
            position, size = self.sizes.popitem(last=False)
            dropped.append(position)
            excess -= size
        return dropped
