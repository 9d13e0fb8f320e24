"""Right planners in many styles, and wrong ones that are each one mistake away from them.

The causes are model-labelled. None marks a mistake for which there is no hint to give.
"""

from pathlib import Path
from typing import NamedTuple

from exercise_kit import edited

HERE = Path(__file__).parent
FILES = [*sorted((HERE / "planners").glob("*.py")), HERE.parents[1] / "examples" / "astar.py"]
RIGHT = {file.stem: file.read_text(encoding="utf-8") for file in FILES}


class Mutant(NamedTuple):
    cause: str | None
    source: str
    numbers: bool


ESTIMATE = "abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])"
INSIDE = "0 <= r < len(grid) and 0 <= c < len(grid[0])"
CHEAPER = " or new_cost < cost[neighbour]"
PUSH = "heapq.heappush(frontier, (priority, neighbour))"
NEIGHBOURS = "[(-1, 0), (1, 0), (0, -1), (0, 1)]"
RESULT = "return path_to(goal, came_from)"
FIRST_LINE = "    cost = {start: 0}\n"
NUMBERS = "given numbers"  # in front of the edits

# For each right planner: the mistake's name, its cause, and pairs of old and new text.
# fmt: off
MISTAKES = {
    "astar": [
        ("estimate times 1.5", "overestimate", ESTIMATE, f"1.5 * ({ESTIMATE})"),
        ("estimate times 1.1", "overestimate", ESTIMATE, f"1.1 * ({ESTIMATE})"),
        ("squared", "overestimate", ESTIMATE, "(cell[0]-goal[0]) ** 2 + (cell[1]-goal[1]) ** 2"),
        ("rows twice", "overestimate", "abs(cell[1] - goal[1])", "abs(cell[0] - goal[0])"),
        ("greedy", "overestimate", "new_cost + estimate(", "estimate("),
        ("no update", "no-update", CHEAPER, ""),
        ("stale priority", "no-update", PUSH,
         f"neighbour in [entry[1] for entry in frontier] or {PUSH}"),
        ("link not updated", "no-update", "came_from[neighbour] = cell",
         "came_from.setdefault(neighbour, cell)"),
        ("equal is cheaper", "queued-again", "new_cost < cost", "new_cost <= cost"),
        ("pop from the end", "takes-newest", "heapq.heappop(frontier)", "frontier.pop()",
         PUSH, "frontier.append((priority, neighbour))"),
        ("cell before priority", "wrong-order", "(priority, neighbour)", "(neighbour, priority)",
         "(estimate(start, goal), start)", "(start, 0)", "_, cell", "cell, _"),
        ("swapped axes", "swapped-axes", "grid[r][c]", "grid[c][r]",
         INSIDE, "0 <= c < len(grid) and 0 <= r < len(grid[0])"),
        ("swapped result", "swapped-axes", "append(cell)", "append(cell[::-1])"),
        ("square grids only", "off-the-grid", "len(grid[0])", "len(grid)"),
        ("negative index", "wrap-around", INSIDE,
         "-len(grid) <= r < len(grid) and -len(grid[0]) <= c < len(grid[0])"),
        ("modulo", "wrap-around", "inside = ", "r, c = r % len(grid), c % len(grid[0]); inside = "),
        ("no bounds", "off-the-grid", "inside and ", ""),
        ("row 0 left out", "edge-left-out", "0 <= r", "0 < r"),
        ("reversed", "reversed-path", "path[::-1]", "path"),
        ("no start", "start-missing", "path[::-1]", "path[::-1][1:]"),
        ("no goal", "goal-missing", "path[::-1]", "path[::-1][:-1]"),
        ("goal twice", "repeated-cell", "path = []", "path = [cell]"),
        ("diagonals", "diagonal-step", NEIGHBOURS,
         "[(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]"),
        ("only the ends", "jump", RESULT, "return [start, goal]"),
        ("ignores walls", "through-wall", ' and grid[r][c] != "#"', ""),
        ("expects numbers", "wants-numbers", '!= "#"', "!= 1"),
        ("expects text", "wants-text", NUMBERS),
        ("returns the cost", "not-a-path", RESULT, "return cost[goal]"),
        ("path and cost", "not-a-path", RESULT, f"{RESULT}, cost[goal]"),
        ("empty list", "not-none", "    return None", "    return []"),
        ("empty frontier", "not-none", "while frontier", "while True"),
        ("start links to itself", "link-loop", "{start: None}", "{start: start}"),
        ("no one-cell path", "start-is-goal", FIRST_LINE,
         f"    if start == goal:\n        return []\n{FIRST_LINE}"),
        ("shared default", "left-over-search", "astar(grid, start, goal):",
         "astar(grid, start, goal, cost={}):", FIRST_LINE, "    cost[start] = 0\n"),
        ("objects in the heap", "unordered-nodes", "(priority, ", "(priority, object(), ",
         "_, cell", "*_, cell"),
        ("two arguments", "signature", "def astar(grid, start,", "def astar(start,"),
        ("other name", "no-function", "def astar", "def a_star"),
        ("prints the path", "printed-not-returned", RESULT,
         "print(path_to(goal, came_from)); return"),
        ("grid's shape", "wants-array", NUMBERS, '!= "#"', "!= 1",
         "len(grid[0])", "grid.shape[1]", "len(grid)", "grid.shape[0]"),
        ("heappush of a list's end", "wrong-order", "heapq.heappop(frontier)", "frontier.pop()"),
        ("cost not stored", None, "cost[neighbour] = new_cost", "pass"),
        ("priority stored as cost", "overestimate", "new_cost = cost[cell] + 1",
         "new_cost = cost[cell] + 1 + estimate(neighbour, goal)"),
        ("compares with the priority", None, "_, cell = heapq", "cell = heapq"),
        ("neighbours returned in the loop", "missed-direction", "    return free",
         "        return free"),
        ("product of the distances", "overestimate", "goal[0]) + abs", "goal[0]) * abs"),
        ("links from the start", "goal-missing", "path_to(goal,", "path_to(came_from[goal],"),
    ],
    "heap_of_paths": [
        ("never closed", "queued-again", "closed.add((r, c))", "pass"),
        ("no cost so far", "overestimate", "len(path) + left", "left"),
        ("largest first", "wrong-order", "(len(path) + left(y, x),", "(-len(path) - left(y, x),"),
        ("walls are free", "walls-swapped", '== "."', '== "#"'),
        ("no way up", "missed-direction", ", (r - 1, c))", ")"),
        ("floor is a space", "other-symbols", '== "."', '== " "'),
        ("grid last", "argument-order", "astar(grid, start, goal)", "astar(start, goal, grid)"),
        ("heappop without heappush", "wrong-order", "heappush(heap, (len", "heap.append((len"),
        ("path grows in place", None, "[*path, (y, x)]))", "path)); path.append((y, x))"),
        ("estimate times three", "overestimate", "+ left(y, x)", "+ 3 * left(y, x)"),
        ("returns its length", "not-a-path", "return path", "return len(path) - 1"),
        ("start twice", "repeated-cell", "return path", "return [start, *path]"),
        ("closed by row", None, "closed.add((r, c))", "closed.update((r, x) for x in range(99))"),
    ],
    "queue_of_paths": [
        ("seen too late", "queued-again", "            visited.add(step)\n", "",
         "        if (row, col) ==", "        visited.add((row, col))\n        if (row, col) =="),
        ("a stack", "takes-newest", "popleft()", "pop()"),
        ("one is free", "walls-swapped", NUMBERS, '== "#"', "== 0"),
        ("width and height swapped", "off-the-grid", "height, width =", "width, height ="),
        ("one past the edge", "off-the-grid", "< height", "<= height"),
        ("break for continue", None, "in visited:\n                continue",
         "in visited:\n                break"),
        ("gives up in the loop", "gives-up-early", "\n    return None", "\n        return None"),
        ("indexed by a pair", "wants-array", NUMBERS, 'grid[step[0]][step[1]] == "#"',
         "grid[step] == 1"),
        ("visited from the start's numbers", None, "deque([[start]])", "deque([[start[::-1]]])"),
        ("and for or", "through-wall", '"#" or step in', '"#" and step in'),
        ("append outside the loop", None, "            queue.append([*path",
         "        queue.append([*path"),
        ("width one short", "edge-left-out", "len(grid[0])", "len(grid[0]) - 1"),
        ("a set of cells", "not-a-path", "return path", "return set(path)"),
        ("no lower bounds", "off-the-grid", "0 <= step[0] <", "step[0] <", "0 <= step[1] <",
         "step[1] <"),
        ("visited as a default", "left-over-search", "goal):", "goal, seen=set()):", "{start}\n",
         "seen\n"),
    ],
    "node_objects": [
        ("continue skips nothing", "idle-continue",
         "            if (y, x) in closed_list:\n                continue\n",
         "            for old in closed_list:\n                if old == (y, x):\n"
         "                    continue\n"),
        ("closed holds nodes", "queued-again", "append(current.position)", "append(current)"),
        ("any open copy wins", "no-update", " and old.g <= child.g", ""),
        ("g stays 1", "overestimate", "current.g + 1", "1"),
        ("returns nodes", "not-a-path", "insert(0, current.position)", "insert(0, current)"),
        ("stops before the start", "start-missing", "while current is not None",
         "while current.parent is not None"),
        ("last row left out", "edge-left-out", "y > len(maze) - 1", "y >= len(maze) - 1"),
        ("takes the dearest", "wrong-order", "item.f < current.f", "item.f > current.f"),
        ("free is 0", "wants-numbers", '!= "."', "!= 0"),
        ("never taken off the open list", None, "        open_list.remove(current)\n", ""),
        ("squares", "overestimate", "abs(y - end[0]) + abs(x - end[1])",
         "(y - end[0]) ** 2 + (x - end[1]) ** 2"),
        ("eight moves", "diagonal-step", "(1, 0)]", "(1, 0), (1, 1), (-1, -1)]"),
        ("maze[x][y]", "swapped-axes", "maze[y][x]", "maze[x][y]"),
        ("parent's position", "repeated-cell", "path = []", "path = [end]"),
        ("continue on open copies", "no-update",
         "old.position == child.position and old.g <= child.g", "old.position == child.position"),
    ],
    "open_set": [
        ("f not updated", "no-update", "f_score[other] = tentative + ",
         "f_score[other] = f_score.get(other) or tentative + "),
        ("cost includes the estimate", "overestimate", "g_score[current] + 1",
         "f_score[current] + 1", "g_score[other] = tentative",
         "g_score[other] = -1"),
        ("reverse returns None", "result-lost", "total.reverse()\n            return total",
         "return total.reverse()"),
        ("start has no cost", None, ", {start: 0})", ")"),
        ("never removed", None, "open_set.remove(current)", "pass"),
        ("x and y", "swapped-axes", "{(r, c) for r, row", "{(c, r) for r, row"),
        ("walks on the spot", "link-loop", "current = came_from[current]", "came_from[current]"),
        ("any cell next", "wrong-order", "min(open_set, key=f_score.get)", "min(open_set)"),
        ("largest f", "wrong-order", "min(open_set,", "max(open_set,"),
        ("links the wrong way", None, "came_from[other] = current", "came_from[current] = other"),
        ("walls as digits", "other-symbols", 'mark != "#"', 'mark == "0"'),
        ("-1 for no path", "not-none", "\n    return None", "\n    return -1"),
    ],
    "priority_queue": [
        ("first way wins", "no-update", "g < cost.get((y, x), 10**9)", "(y, x) not in cost"),
        ("doubled estimate", "overestimate", "g + h(", "g + 2 * h("),
        ("west is east", "missed-direction", '"W": (0, -1)', '"W": (0, 1)'),
        ("no test for None", "not-none", "    if goal not in parent:\n        return None\n", ""),
        ("returns the links", "not-a-path", "list(reversed(route))", "parent"),
        ("every cell seen", "jump", "list(reversed(route))", "[*cost][: [*cost].index(goal) + 1]"),
        ("walls are X", "other-symbols", '== "#"', '== "X"'),
        ("goal's axes mixed", "overestimate", "abs(a[1] - b[1])", "abs(a[0] - b[1])"),
        ("a plain stack", "takes-newest", "import PriorityQueue",
         "import LifoQueue as PriorityQueue", "g < cost.get((y, x), 10**9)", "(y, x) not in cost"),
        ("> for >=", "off-the-grid", "y >= len(grid)", "y > len(grid)"),
        ("south is diagonal", "missed-direction", '"S": (1, 0)', '"S": (1, 1)'),
        ("route from the start", "start-not-noted",
         "route = [goal]\n    while route[-1] != start",
         "route = [goal]\n    del parent[start]\n    while route[-1]"),
    ],
    "sorted_list": [
        ("sorted, takes the last", "wrong-order", "pop(0)", "pop()"),
        ("negative indices", "wrap-around", "i < 0 or j < 0", "False"),
        ("best never noted", "queued-again", "best[i, j] = g\n", "pass\n"),
        ("cheaper is ignored", "no-update", " or g < best[i, j]", ""),
        ("trail starts empty", "start-missing", '"trail": [start]', '"trail": []'),
        ("trail lags", "goal-missing", '"trail": [start]', '"trail": []',
         '+ [(i, j)]', '+ [now["at"]]'),
        ("says so in words", "not-none", "\n    return None", '\n    return "no path"'),
        ("cells as lists", "list-for-tuple", '"at": (i, j)', '"at": [i, j]'),
        ("not sorted, taken from the end", "takes-newest",
         'todo.sort(key=lambda entry: entry["f"])', "pass", "pop(0)", "pop()"),
        ("sorted by h", "overestimate", "f = g + abs", "f = abs"),
        ("reverse sort", "wrong-order", 'entry["f"])', 'entry["f"], reverse=True)'),
        ("goal as a list", None, '== goal', '== list(goal)'),
    ],
    "flood_by_sweeps": [
        ("never gives up", "never-gives-up", "if not grew:", "if False:"),
        ("rows are shared", None, "[[0] * len(grid[0]) for _ in grid]",
         "[[0] * len(grid[0])] * len(grid)"),
        ("column 0 left out", "edge-left-out", "0 <= x", "1 <= x"),
        ("from the start, not reversed", "reversed-path", "    value = [[0]",
         "    start, goal = goal, start\n    value = [[0]"),
    ],
    "dataclass_heap": [
        ("no order", "unordered-nodes", "@dataclass(order=True)", "@dataclass"),
        ("no square root", "overestimate", "math.dist(cell, goal)", "math.dist(cell, goal) ** 2"),
        ("duplicates expanded", "queued-again", "if entry.cell not in done:", "if True:"),
        ("done is global", "left-over-search", "def astar", "done = set()\n\n\ndef astar",
         "heap, done = [Entry(0, 0, start, None)], set()", "heap = [Entry(0, 0, start, None)]"),
        ("wall test the wrong way", "walls-swapped", '!= "#"', '== "#"'),
        ("weighted by two", "overestimate", "g + math.dist", "g + 2 * math.dist"),
        ("prints it", "printed-not-returned", "return entry.path()", "return print(entry.path())"),
    ],
    "rings": [
        ("start has no link", "start-not-noted", "{start: None}, [start]", "{}, [start]"),
        ("appends to the path", "reversed-path", "[cell, *path]", "[*path, cell]"),
        ("False for no path", "not-none", "return None", "return False"),
        ("one ring only", "gives-up-early", "ring = following", "ring = []"),
        ("stops a cell early", "start-missing", "while cell:", "while parents[cell]:"),
        ("y > 0", "edge-left-out", "y >= 0", "y > 0"),
        ("parents overwritten", "queued-again", " and (y, x) not in parents", ""),
    ],
    "flat_indices": [
        ("true division", "float-cells", "(u // width - 1,", "((u - u % width) / width - 1,"),
        ("padding left in", None, "(u // width - 1, u % width - 1)", "(u // width, u % width)"),
        ("ties by priority", "overestimate", "(dist[v] + h, h, v)", "(h, dist[v], v)"),
        ("closed when queued", "no-update", "dist[u] + 1 < dist[v]", "dist[v] == len(cells)"),
        ("not strictly cheaper", "queued-again", "+ 1 < dist[v]", "+ 1 <= dist[v]"),
        ("no padding at the sides", "wrap-around", 'f"#{row}#"', 'f".{row}."'),
    ],
    "numpy_table": [
        ("an array of floats", "float-cells", "np.array(path)", "np.array(path, float)"),
        ("mask inverted", "walls-swapped", "not walls[there]", "walls[there]"),
        ("only new cells", "no-update", "g[here] + 1 < g[there]", "g[there] == np.inf"),
        ("digits as text", "other-symbols", 'mark == "#"', 'mark == "1"'),
        ("argmax", "wrong-order", "min(scores)", "max(scores)"),
        ("shape swapped", "edge-left-out", "shape[0]", "shape[-1]"),
    ],
    "bellman_ford": [
        ("one sweep", None, "changed = [*ways[near], (r, c)], True",
         "changed = [*ways[near], (r, c)], False"),
        ("no default", "not-none", "ways.get(goal)", "ways[goal]"),
        ("first way stays", "no-update", " or len(ways[near]) + 1 < len(ways[r, c])", ""),
        ("free means wall", "walls-swapped", '!= "#"', '== "#"'),
    ],
    "from_the_goal": [
        ("links in the class", "left-over-search", "        self.after = {}\n",
         "\n    after = {}\n"),
        ("reversed needlessly", "reversed-path", "list(self.walk(start))",
         "list(self.walk(start))[::-1]"),
        ("result dropped", None, "return Planner(grid)", "Planner(grid)"),
        ("or for and", "off-the-grid", "len(self.grid) and 0 <= c", "len(self.grid) and 0 <= r"),
        ("yields from the goal", None, "self.walk(start)", "self.walk(goal)"),
    ],
    "marks_a_copy": [
        ("marks the grid itself", "changes-text", "[list(row) for row in grid]", "grid"),
        ("newest first", "takes-newest", "pop(0)", "pop()"),
        ("elif", "missed-direction", "        if col > 0", "        elif col > 0"),
        ("or in the goal test", "wrong-goal", "goal[0] and col", "goal[0] or col"),
        ("never marked", "queued-again", '                board[r][c] = "v"\n', ""),
        ("a shared board", "walls-swapped", '== "."', '== "#"'),
        ("rows for columns", "off-the-grid", "len(board[0]) - 1", "len(board) - 1"),
    ],
    "scanned_dijkstra": [
        ("corners touch", "diagonal-step", "abs(cell[0] - nearest[0]) + abs(cell[1] - nearest[1])",
         "max(abs(cell[0] - nearest[0]), abs(cell[1] - nearest[1]))"),
        ("a lone goal", "not-none", 'distance[goal] == float("inf")', "False"),
        ("first way stays", None, "distance[nearest] + 1 < distance[cell]",
         "distance[nearest] + 1 > distance[cell]"),
    ],
    "fixed_sweeps": [
        ("too few sweeps", None, "range(len(cells) - 1)", "range(3)"),
        ("no edges across", "missed-direction", "((r + 1, c), (r, c + 1))", "((r + 1, c),)"),
        ("wall is 1", "wants-numbers", 'mark != "#"', "mark != 1"),
        ("not reversed", "reversed-path", "path[::-1]", "path"),
    ],
    "complex_numbers": [
        ("floats", "float-cells", "(int(w.real), int(w.imag))", "(w.real, w.imag)"),
        ("adds at the front", "takes-newest", "queue.append(w)", "queue.appendleft(w)"),
        ("every cell is floor", "through-wall", ' if x == "."', ""),
        ("text result", "not-a-path", "return [(int(w.real), int(w.imag)) for",
         "return [f'{w}' for"),
        ("x and y", "swapped-axes", "r + c * 1j", "c + r * 1j"),
    ],
}
# fmt: on

WRONG = {
    f"{base}: {name}": Mutant(
        cause, edited(RIGHT[base], *(edit for edit in edits if edit != NUMBERS)), NUMBERS in edits
    )
    for base, mistakes in MISTAKES.items()
    for name, cause, *edits in mistakes
}
