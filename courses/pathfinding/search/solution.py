"""A*. With an estimate of 0 it is Dijkstra's algorithm."""

import heapq


def search(start, goal, neighbours):
    frontier = [(0, start)]
    came_from = {start: None}
    cost = {start: 0}
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            return route_to(goal, came_from)
        for neighbour, step_cost in neighbours(cell):
            new_cost = cost[cell] + step_cost
            if neighbour not in cost or new_cost < cost[neighbour]:
                cost[neighbour] = new_cost
                came_from[neighbour] = cell
                priority = new_cost + estimate(neighbour, goal)
                heapq.heappush(frontier, (priority, neighbour))
    return None


def estimate(cell, goal):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def route_to(cell, came_from):
    route = []
    while cell is not None:
        route.append(cell)
        cell = came_from[cell]
    return route[::-1]
