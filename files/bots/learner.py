"""A bot that learns. It counts where it found crafts and where it was shot, and so
searches the first and hides from the second. Beat it over a series:

battleship tournament "exec:python3 files/bots/learner.py" expert --games 1000
"""

import itertools
import random
import sys
from collections import Counter

Cell = tuple[int, ...]
# The words of a `put` line after the craft, and the cells that it fills.
Place = tuple[str, frozenset[Cell]]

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
LAYOUTS_COMPARED = 30
GAIN_PER_HIT = 30.0


def shapes_of(craft: str) -> dict[str, list[tuple[int, int]]]:
    """Its distinct shapes, each with the first orientation that gives it."""
    rows = SHAPES[craft].split("/")
    shape = [
        (x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "X"
    ]
    shapes: dict[str, list[tuple[int, int]]] = {}
    for facing in "NORTH", "EAST", "SOUTH", "WEST":
        if shape not in shapes.values():
            shapes[facing] = shape
        bottom = max(y for _, y in shape)
        shape = sorted(((bottom - y, x) for x, y in shape), key=lambda c: c[::-1])
    return shapes


def around(cells: frozenset[Cell]) -> set[Cell]:
    steps = ([(n - 1, n, n + 1) for n in cell] for cell in cells)
    return {near for step in steps for near in itertools.product(*step)}


def name(cell: Cell) -> str:
    """Returns B4 for (1, 3), and B4:2 for (1, 3, 1)."""
    return chr(ord("A") + cell[0]) + ":".join(str(n + 1) for n in cell[1:])


class Memory:
    """What lasts for a series."""

    def __init__(self, size: str, dims: int) -> None:
        width, _, height = size.partition("x")
        sides = [int(width), int(height or width), int(width)][:dims]
        self.board = list(itertools.product(*map(range, sides)))
        self.found: Counter[Cell] = Counter()
        self.danger = dict.fromkeys(self.board, 0.0)
        self.known_places: dict[str, list[Place]] = {}

    def places(self, craft: str) -> list[Place]:
        if craft not in self.known_places:
            everywhere = (
                (
                    f"{facing} {name((left, top, *layer))}",
                    frozenset((left + x, top + y, *layer) for x, y in shape),
                )
                for facing, shape in shapes_of(craft).items()
                for left, top, *layer in self.board
            )
            board = set(self.board)
            self.known_places[craft] = [p for p in everywhere if p[1] <= board]
        return self.known_places[craft]


class Game:
    def __init__(self, settings: dict[str, str], memory: Memory) -> None:
        self.random = random.Random(int(settings["seed"]))
        self.touching = settings["touching"] == "yes"
        self.memory = memory
        self.afloat: list[str] = []
        self.possible: dict[str, list[frozenset[Cell]]] = {}
        self.hits: set[Cell] = set()
        self.shots_taken = 0
        # For each cell not yet shot, how much its odds count.
        self.appeal = {
            cell: (memory.found[cell] + 2) * self.random.uniform(1, 1.05)
            for cell in memory.board
        }

    def meet(self, fleet: list[str]) -> None:
        self.afloat = fleet
        for craft in fleet:
            self.possible[craft] = [cells for _, cells in self.memory.places(craft)]

    def layout(self) -> list[Place]:
        """Tries random places, and starts again if a craft finds no room."""
        places: list[Place] = []
        taken: set[Cell] = set()
        while len(places) < len(self.afloat):
            choices = self.memory.places(self.afloat[len(places)])
            tries = (self.random.choice(choices) for _ in range(200))
            if place := next((p for p in tries if taken.isdisjoint(p[1])), None):
                places.append(place)
                taken |= place[1] if self.touching else around(place[1])
            else:
                places, taken = [], set()
        return places

    def place(self) -> list[str]:
        def danger(places: list[Place]) -> float:
            return sum(self.memory.danger[c] for _, cells in places for c in cells)

        safest = min((self.layout() for _ in range(LAYOUTS_COMPARED)), key=danger)
        puts = zip(self.afloat, safest, strict=True)
        return [*(f"put {craft} {where}" for craft, (where, _) in puts), "endput"]

    def aim(self) -> Cell:
        """The cell that the most possible places cover, by how often it has paid."""
        odds = dict.fromkeys(self.memory.board, 0.0)
        for craft in self.afloat:
            for cells in self.possible[craft]:
                weight = GAIN_PER_HIT ** len(cells & self.hits) if self.hits else 1
                for cell in cells:
                    odds[cell] += weight
        # A last salvo may have more shots than there are cells left.
        unshot = self.appeal or {self.memory.board[0]: 0.0}
        best = max(unshot, key=lambda cell: odds[cell] * unshot[cell])
        # In a salvo, the next `turn` comes before this shot's `result`.
        self.appeal.pop(best, None)
        return best

    def learn(self, cell: Cell, result: list[str]) -> None:
        self.appeal.pop(cell, None)
        if result[0] == "water":
            self.rule_out({cell})
        elif result[0] != "repeat":
            self.hits.add(cell)
            self.memory.found[cell] += 1
        if result[0] == "sunk":
            self.afloat.remove(result[1])
            # Where crafts touch, this is only a guess at which hits were the wreck.
            wrecks = (p for p in self.possible[result[1]] if cell in p <= self.hits)
            wreck = next(wrecks, frozenset([cell]))
            self.hits -= wreck
            self.rule_out(set(wreck) if self.touching else around(wreck))

    def rule_out(self, empty: set[Cell]) -> None:
        for craft, places in self.possible.items():
            self.possible[craft] = [p for p in places if empty.isdisjoint(p)]

    def take(self, cell: Cell) -> None:
        """An early shot counts for more than a late one."""
        self.shots_taken += 1
        lateness = self.shots_taken / len(self.memory.board)
        self.memory.danger[cell] += max(0.0, 1 - lateness)


def main() -> None:
    memories: dict[tuple[str, str, str], Memory] = {}
    for line in sys.stdin:
        match line.split():
            case ["game", *pairs]:
                settings = dict(pair.partition("=")[::2] for pair in pairs)
                key = settings["opponent"], settings["size"], settings["dims"]
                dims = int(settings["dims"])
                if key not in memories:
                    memories[key] = Memory(settings["size"], dims)
                game = Game(settings, memories[key])
            case ["shape", craft, rows]:
                SHAPES[craft] = rows
            case ["fleet", *crafts]:
                game.meet(crafts)
            case ["place"]:
                print(*game.place(), sep="\n", flush=True)
            case ["turn"]:
                print("shoot", name(game.aim()), flush=True)
            case ["result", *rest]:
                game.learn(tuple(map(int, rest[:dims])), rest[dims:])
            case ["incoming", *rest]:
                game.take(tuple(map(int, rest[:dims])))
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
