"""Which frames to draw before they are wanted, and which the browser can forget."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from itertools import islice, product

from gdlib.live.dials import Position

MOST_AHEAD = 200  # frames around one position; once they are sent, the kernel is left in peace


Move = tuple[int, int]  # a dial, and its new place


class Trail:
    """How the learner has been moving. The same control is likeliest to move next, the same way.

    A control's spots are the stops of its one dial, or else its several tick boxes.
    """

    def __init__(self, counts: Sequence[int], owners: Sequence[str]) -> None:
        self.counts = counts  # of each dial's places, or 0 if it is not drawn ahead
        self.dials = [
            [dial for dial, owner in enumerate(owners) if owner == name]
            for name in dict.fromkeys(owners)
        ]
        self.here: Position = ()
        self.last, self.spots, self.heading = 0, [-1] * len(self.dials), [1] * len(self.dials)

    def go_to(self, position: Position) -> None:
        for control, dials in enumerate(self.dials):
            for box, dial in enumerate(dials):
                spot = box if len(dials) > 1 else position[dial]
                if not self.counts[dial] or not isinstance(spot, int):
                    continue
                if self.here and self.here[dial] != position[dial]:
                    self.last = control
                    self.heading[control] = -1 if spot < self.spots[control] else 1
                    self.spots[control] = spot
                elif len(dials) == 1:
                    self.spots[control] = spot
        self.here = position

    def likely(self, pointed: Sequence[int] = ()) -> list[Position]:
        """Positions near the present one, likeliest first.

        `pointed` is the control, and the button of it, that the pointer or the focus has reached.
        """
        first, button = pointed or (self.last, -1)
        controls = range(len(self.dials))
        moves = [self._moves(control, button if control == first else -1) for control in controls]
        order = sorted(controls, key=lambda control: (control != first, -len(moves[control])))

        def along(
            control: int, start: int, stop: int, origin: Position = self.here
        ) -> Iterator[Position]:
            for dial, place in moves[control][start:stop]:
                yield (*origin[:dial], place, *origin[dial + 1 :])

        def everywhere() -> Iterator[Position]:
            for rank, control in product(range(2), order):  # onwards, and then back
                yield from along(control, rank, rank + 1)
            for control in order:  # every tick box is one click away
                yield from along(control, 2, len(self.dials[control]))
            yield from along(first, 2, 6)
            for rank, control in enumerate(order):  # two moves away
                yield from along(control, 2, 4)
                for origin, other in product(along(control, 0, 2), order[rank + 1 :]):
                    yield from along(other, 0, 2, origin)
            yield from along(first, 6, 40)
            for distance, control in product(range(4, max(map(len, moves), default=0)), order):
                yield from along(control, distance, distance + 1)

        return list(dict.fromkeys(islice(everywhere(), MOST_AHEAD)))

    def _moves(self, control: int, button: int) -> list[Move]:
        """The pointed button first, and then the nearest to where the control last moved."""
        dials, latest = self.dials[control], self.spots[control]
        moves = {
            box if len(dials) > 1 else place: (dial, place)
            for box, dial in enumerate(dials)
            for place in range(self.counts[dial])
            if place != self.here[dial]
        }

        def distance(spot: int) -> float:
            if spot == button:
                return 0
            return 1 if spot == latest else abs(spot - latest - self.heading[control] / 10)

        return [moves[spot] for spot in sorted(moves, key=distance)]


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
