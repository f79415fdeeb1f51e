"""Graph searches, without recursion, which the browser's Python cannot afford."""

from collections import defaultdict
from collections.abc import Iterable

Edge = tuple[int, int]


def _successors(edges: Iterable[Edge]) -> defaultdict[int, list[int]]:
    successors = defaultdict(list)
    for source, target in edges:
        successors[source].append(target)
    return successors


def reachable(roots: Iterable[int], edges: Iterable[Edge]) -> set[int]:
    successors = _successors(edges)
    seen = set(roots)
    stack = list(seen)
    while stack:
        for target in successors[stack.pop()]:
            if target not in seen:
                seen.add(target)
                stack.append(target)
    return seen


def components(edges: list[Edge]) -> dict[int, int]:
    """Map each node to one node of its strongly connected component (Kosaraju's algorithm)."""
    successors = _successors(edges)
    finished: list[int] = []
    seen: set[int] = set()
    stack = [(source, False) for source in successors]
    while stack:
        node, leaving = stack.pop()
        if leaving:
            finished.append(node)
        elif node not in seen:
            seen.add(node)
            stack.append((node, True))
            stack.extend((target, False) for target in successors[node])

    predecessors = _successors((target, source) for source, target in edges)
    component: dict[int, int] = {}
    for root in reversed(finished):
        pending = [root]
        while pending:
            node = pending.pop()
            if node not in component:
                component[node] = root
                pending.extend(predecessors[node])
    return component
