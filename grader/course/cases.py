"""The cases that an exercise's settings describe, without their answers."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count, islice
from typing import Any

import msgspec

from grader.errors import InputError
from grader.mazes.generate import Dice, generate
from grader.mazes.maze import NO_MAZE, Maze
from grader.mazes.reader import parse_maze, read_maze
from grader.mazes.tiny import rooms, tiny_mazes
from grader.text import did_you_mean

from .bank import MAZE_VALUES, SUCCESSORS, Case, Group
from .folder import Course, ExerciseFolder
from .settings import Fixture, GroupSettings, Maker, Recipe

REDRAWS = 50  # to find a maze that the group does not have yet
BATCH, MAX_BATCHES = 40, 50  # of mazes, in which to look for solvable ones
MADE_FOR_HINTS = 12  # further public draws from each maker, where a maze has the tiny mazes
MAX_TINY_CELLS = 1000
# Calls a function of cases.py, confined, once for each seed.
Make = Callable[[Maker, Sequence[str]], list[Any]]
# Whether the reference finds a way, for each case.
Solves = Callable[[Sequence[Case]], list[bool]]


class Cases:
    def __init__(self, course: Course, folder: ExerciseFolder, make: Make, solves: Solves) -> None:
        self.course = course
        self.folder = folder
        self.settings = folder.settings
        self.make = make
        self.solves = solves

    def public(self, plan: GroupSettings) -> list[Case]:
        cases = [self._written(fixture) for fixture in plan.written if not fixture.hidden]
        numbers = count(1)
        for index, recipe in enumerate(plan.drawn):
            seed = f"public/{self.folder.name}/{plan.name}/{index}"
            cases += [
                self.case(f"{plan.name}-{next(numbers)}", *each)
                for each in self._drawn(recipe, seed, recipe.public, set())
            ]
        names = {case.name for case in cases}
        if not cases or len(names) < len(cases):
            problem = "names a case twice" if cases else "has no public case"
            raise self._error(f"the group {plan.name!r} {problem}. Edit its fixtures.")
        return cases

    def hidden(self, plan: GroupSettings, group: Group, secret: str) -> list[Case]:
        """Numbered, since the name of a fixture could give it away."""
        taken = {case.maze for case in group.public}
        cases = []
        for index, recipe in enumerate(plan.drawn):
            seed = f"hidden/{secret}/{self.folder.name}/{plan.name}/{index}"
            drawn = self._drawn(recipe, seed, recipe.hidden, taken)
            cases += [self.case(f"a hidden case of {plan.name}", *each) for each in drawn]
        cases += [self._written(fixture) for fixture in plan.written if fixture.hidden]
        return [
            msgspec.structs.replace(case, name=f"{plan.name}-hidden-{number}", hidden=True)
            for number, case in enumerate(cases, 1)
        ]

    def tiny(self, public: Sequence[Case]) -> tuple[list[Case], list[Case]]:
        """The small cases that feedback comes from, and the open rooms."""
        makers = [maker for group in self.settings.groups for maker in group.make]
        if not makers and not any(case.data for case in public):
            exercise = [case.maze for case in public], self.settings.recipes
            small, open_rooms = (
                [self.case("", maze) for maze in pick(*exercise, self.settings.takes_end)]
                for pick in (tiny_mazes, rooms)
            )
            return small, open_rooms
        # Only the course knows what else its own cases promise, so none is made up.
        cases = [msgspec.structs.replace(case, name="") for case in public]
        for index, maker in enumerate(makers):
            drawn = self._drawn(maker, f"tiny/{index}", MADE_FOR_HINTS, set())
            cases += [self.case("", *each) for each in drawn]
        distinct = {(case.maze, case.data): case for case in cases if case.cells <= MAX_TINY_CELLS}
        return sorted(distinct.values(), key=lambda case: case.cells), []

    def case(self, name: str, maze: Maze, data: dict[str, Any] | None = None) -> Case:
        if maze.rows and (problem := self._broken_rule(maze)):
            raise self._error(f"{name} {problem}. Change one or the other.")
        arguments, data = self.settings.arguments, data or {}
        known = [*(MAZE_VALUES if maze.rows else ()), *data]
        for argument in arguments:
            if argument not in (*known, SUCCESSORS):
                problem = f"`arguments` has {argument!r}, but {name} has only: {', '.join(known)}."
                raise self._error(problem + did_you_mean(argument, known))
        return Case(
            name,
            maze,
            self.settings.takes_end,
            arguments=tuple(each for each in arguments if each != SUCCESSORS),
            data=msgspec.json.encode(data) if data else b"",
        )

    def _written(self, fixture: Fixture) -> Case:
        name, maze, files = fixture.name or "a hidden fixture", NO_MAZE, self.course.maze_files
        if fixture.rows:
            maze = self._parse(fixture, f"{self.folder.toml}, {name}")
        elif fixture.maze in files:
            path = files[fixture.maze]
            name, rules = fixture.name or path.stem, self.settings.maze
            maze = read_maze(path, fixture.start, fixture.end, rules, self.settings.takes_end)
        elif fixture.maze:
            raise self._error(
                f"fixtures names {fixture.maze!r}, which is not in {self.course.mazes}."
                + (did_you_mean(fixture.maze, files) or " Add the file there.")
            )
        return self.case(name, maze, fixture.data)

    def _broken_rule(self, maze: Maze) -> str:
        rules, (height, width) = maze.rules, maze.size
        if height < rules.min_size[0] or width < rules.min_size[1]:
            return "is smaller than `min_size` under [maze]"
        inset = maze.start[0]  # 1 inside a border
        end = (height - 1 - inset, width - 1 - inset) if self.settings.takes_end else maze.end
        if rules.corners and (inset > 1 or (maze.start, maze.end) != ((inset, inset), end)):
            return "does not run from corner to corner, as `corners` under [maze] says"
        return ""

    def _drawn(
        self, recipe: Recipe | Maker, seed: str, number: int, taken: set[Maze]
    ) -> list[tuple[Maze, dict[str, Any]]]:
        """Each has dice of its own, so that seeing one case says nothing of the next."""
        if isinstance(recipe, Recipe):
            mazes = self._generated(recipe, seed, taken)
            wanted = self._solvable(recipe, mazes) if recipe.solvable else mazes
            return [(maze, {}) for maze in islice(wanted, number)]
        made = self.make(recipe, [f"{seed}/{index}" for index in range(number)])
        return [self._made(recipe, values) for values in made]

    def _generated(self, recipe: Recipe, seed: str, taken: set[Maze]) -> Iterator[Maze]:
        for number in count():
            dice = Dice(f"{seed}/{number}")
            for _ in range(REDRAWS):
                maze = generate(recipe, dice, self.settings.maze)
                if maze not in taken:
                    break
            if maze is None:
                raise self._error(
                    f"generate has a {recipe.maze!r} maze of size {list(recipe.size)}, which "
                    "leaves no room for its ends, goals or symbols. Make it larger, or more open."
                )
            taken.add(maze)
            yield maze

    def _solvable(self, recipe: Recipe, mazes: Iterator[Maze]) -> Iterator[Maze]:
        for _ in range(MAX_BATCHES):
            batch = list(islice(mazes, BATCH))
            yield from compress(batch, self.solves([self.case("a maze", maze) for maze in batch]))
        raise self._error(
            f"too few of {BATCH * MAX_BATCHES:,} {recipe.maze!r} mazes of size {list(recipe.size)} "
            "are `solvable` for the reference. Draw easier ones."
        )

    def _made(self, maker: Maker, values: Any) -> tuple[Maze, dict[str, Any]]:
        origin = f"{self.folder.path / 'cases.py'}, {maker.function}"
        if not isinstance(values, dict):
            raise InputError(
                f'{origin}: it must return a dict of arguments, with any maze under "rows".'
            )
        if "rows" not in values:
            return NO_MAZE, values
        drawing = {key: values.pop(key) for key in ("rows", "start", "end") if key in values}
        try:
            fixture = msgspec.convert(drawing | {"name": "made"}, Fixture)
        except msgspec.ValidationError as error:
            raise InputError(f"{origin}: the maze that it returns is not one. {error}.") from None
        return self._parse(fixture, origin), values

    def _parse(self, fixture: Fixture, origin: str) -> Maze:
        lines = (row if isinstance(row, str) else " ".join(map(str, row)) for row in fixture.rows)
        rules, has_end = self.settings.maze, self.settings.takes_end
        return parse_maze("\n".join(lines), origin, fixture.start, fixture.end, rules, has_end)

    def _error(self, problem: str) -> InputError:
        return InputError(f"{self.folder.toml}: {problem}")
