from collections import deque


def astar(grid, start, goal):
    floor = {r + c * 1j for r, row in enumerate(grid) for c, x in enumerate(row) if x == "."}
    first, last = complex(*start), complex(*goal)
    trail, queue = {first: (first,)}, deque([first])
    while queue:
        z = queue.popleft()
        if z == last:
            return [(int(w.real), int(w.imag)) for w in trail[z]]
        for w in z + 1, z + 1j, z - 1, z - 1j:
            if w in floor and w not in trail:
                trail[w] = (*trail[z], w)
                queue.append(w)
    return None
