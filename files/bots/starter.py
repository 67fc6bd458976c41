"""A starter bot: it hides at random, searches a chequerboard and follows up hits.

battleship tournament "exec:python3 files/bots/starter.py" random hunt
"""

import itertools
import random
import sys

Cell = tuple[int, ...]

# The rows of each craft when it faces NORTH. The referee sends those of any other.
SHAPES = {
    "Carrier": "X/X/X/X/X",
    "Battleship": "X/X/X/X",
    "Cruiser": "X/X/X",
    "Submarine": "X/X/X",
    "Destroyer": "X/X",
    "Boat": "X",
    "Bomber": "..X../XXXXX/X.X.X/..X..",
    "Fighter": ".X./XXX/.X./.X.",
    "Transport": "..X../..X../.XXX./X.X.X/..X..",
}


def cells_of(craft: str, facing: str, top_left: Cell) -> set[Cell]:
    rows = SHAPES[craft].split("/")
    shape = [
        (x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "X"
    ]
    if facing == "EAST":
        shape = [(len(rows) - 1 - y, x) for x, y in shape]
    return {(top_left[0] + x, top_left[1] + y, *top_left[2:]) for x, y in shape}


def around(cell: Cell) -> set[Cell]:
    return set(itertools.product(*[(n - 1, n, n + 1) for n in cell]))


class Game:
    def __init__(self, settings: dict[str, str]) -> None:
        self.random = random.Random(int(settings["seed"]))
        self.dims = int(settings["dims"])
        width, _, height = settings["size"].partition("x")
        sides = [int(width), int(height or width), int(width)][: self.dims]
        self.touching = settings["touching"] == "yes"
        self.board = list(itertools.product(*map(range, sides)))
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
                top_left = self.random.choice(self.board)
                cells = cells_of(craft, facing, top_left)
                if cells <= free:
                    break
            else:
                return []
            free -= cells if self.touching else set().union(*map(around, cells))
            lines.append(f"put {craft} {facing} {name(top_left)}")
        return [*lines, "endput"]

    def aim(self) -> Cell:
        """The place to start improving."""
        cells = itertools.chain(reversed(self.leads), self.board)
        # A last salvo may have more shots than there are cells left.
        cell = next((cell for cell in cells if cell not in self.shot), self.board[0])
        # In a salvo, the next `turn` comes before this shot's `result`.
        self.shot.add(cell)
        return cell

    def learn(self, cell: Cell, result: str) -> None:
        self.shot.add(cell)
        if result == "hit":
            x, y, *layer = cell
            for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if (*near, *layer) in self.board:
                    self.leads.append((*near, *layer))


def name(cell: Cell) -> str:
    """Returns B4 for (1, 3), and B4:2 for (1, 3, 1)."""
    return chr(ord("A") + cell[0]) + ":".join(str(n + 1) for n in cell[1:])


def main() -> None:
    for line in sys.stdin:
        match line.split():
            case ["game", *pairs]:
                game = Game(dict(pair.partition("=")[::2] for pair in pairs))
            case ["shape", craft, rows]:
                SHAPES[craft] = rows
            case ["fleet", *crafts]:
                game.fleet = crafts
            case ["place"]:
                while not (lines := game.place()):
                    pass
                print(*lines, sep="\n", flush=True)
            case ["turn"]:
                print("shoot", name(game.aim()), flush=True)
            case ["result", *rest]:
                game.learn(tuple(map(int, rest[: game.dims])), rest[game.dims])
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
