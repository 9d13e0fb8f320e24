class Node:
    def __init__(self, position, parent, g, h):
        self.position, self.parent, self.g, self.f = position, parent, g, g + h


def astar(maze, start, end):
    open_list, closed_list = [Node(start, None, 0, 0)], []
    while len(open_list) > 0:
        current = open_list[0]
        for item in open_list:
            if item.f < current.f:
                current = item
        open_list.remove(current)
        closed_list.append(current.position)
        if current.position == end:
            path = []
            while current is not None:
                path.insert(0, current.position)
                current = current.parent
            return path
        for move in [(0, -1), (0, 1), (-1, 0), (1, 0)]:
            y, x = current.position[0] + move[0], current.position[1] + move[1]
            if y > len(maze) - 1 or y < 0 or x > len(maze[0]) - 1 or x < 0:
                continue
            if maze[y][x] != ".":
                continue
            if (y, x) in closed_list:
                continue
            child = Node((y, x), current, current.g + 1, abs(y - end[0]) + abs(x - end[1]))
            if any(old.position == child.position and old.g <= child.g for old in open_list):
                continue
            open_list = [old for old in open_list if old.position != child.position]
            open_list.append(child)
    return None
