"""A starter bot: it hides at random, searches a chequerboard and follows up hits.

battleship tournament "exec:python3 files/bots/starter.py" random hunt
"""

import itertools
import random
import sys

Cell = tuple[int, ...]

# The cells of each craft's 5x5 box that it fills when facing NORTH, as "xy".
SHAPES = {
    "Carrier": "20 21 22 23 24",
    "Battleship": "21 22 23 24",
    "Cruiser": "21 22 23",
    "Submarine": "21 22 23",
    "Destroyer": "21 22",
    "Boat": "22",
    "Bomber": "21 02 12 22 32 42 03 23 43 24",
    "Fighter": "21 12 22 32 23 24",
    "Transport": "20 21 12 22 32 03 23 43 24",
}


def cells_of(craft: str, facing: str, corner: Cell) -> set[Cell]:
    shape = [(int(x), int(y)) for x, y in map(tuple, SHAPES[craft].split())]
    if facing == "EAST":
        is_aircraft = craft in ("Bomber", "Fighter", "Transport")
        shape = [(4 - y if is_aircraft else y, x) for x, y in shape]
    return {(corner[0] + x, corner[1] + y, *corner[2:]) for x, y in shape}


def around(cell: Cell) -> set[Cell]:
    return set(itertools.product(*[(n - 1, n, n + 1) for n in cell]))


class Game:
    def __init__(self, settings: dict[str, str]) -> None:
        self.random = random.Random(int(settings["seed"]))
        self.size, self.dims = int(settings["size"]), int(settings["dims"])
        self.touching = settings["touching"] == "yes"
        self.board = list(itertools.product(range(self.size), repeat=self.dims))
        self.random.shuffle(self.board)
        self.board.sort(key=lambda cell: sum(cell) % 2)
        self.fleet: list[str] = []
        self.shot: set[Cell] = set()
        self.leads: list[Cell] = []

    def place(self) -> list[str]:
        """Tries random places, and starts again if a craft finds no room."""
        free = set(self.board)
        lines = []
        for craft in self.fleet:
            for _ in range(200):
                facing = self.random.choice(["NORTH", "EAST"])
                x, y, *layer = self.random.choice(self.board)
                corner = (x - 2, y - 2, *layer)
                cells = cells_of(craft, facing, corner)
                if cells <= free:
                    break
            else:
                return []
            free -= cells if self.touching else set().union(*map(around, cells))
            lines.append(f"put {craft} {facing} {words(corner)}")
        return [*lines, "endput"]

    def aim(self) -> Cell:
        """The place to start improving."""
        cells = itertools.chain(reversed(self.leads), self.board)
        return next(cell for cell in cells if cell not in self.shot)

    def learn(self, cell: Cell, result: str) -> None:
        self.shot.add(cell)
        if result == "hit":
            x, y, *layer = cell
            for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if min(near) >= 0 and max(near) < self.size:
                    self.leads.append((*near, *layer))


def words(cell: Cell) -> str:
    return " ".join(map(str, cell))


def main() -> None:
    for line in sys.stdin:
        match line.split():
            case ["game", *pairs]:
                game = Game(dict(pair.partition("=")[::2] for pair in pairs))
            case ["fleet", *crafts]:
                game.fleet = crafts
            case ["place"]:
                while not (lines := game.place()):
                    pass
                print(*lines, sep="\n", flush=True)
            case ["turn"]:
                print("shoot", words(game.aim()), flush=True)
            case ["result", *rest]:
                game.learn(tuple(map(int, rest[: game.dims])), rest[game.dims])
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
