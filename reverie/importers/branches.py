"""A chat is a tree: editing a message leaves the old one behind on a dead branch."""

from collections.abc import Mapping


def live_branch(parents: Mapping[str, str | None], leaf: str | None) -> list[str]:
    """The messages from the root down to `leaf`."""
    branch: dict[str, None] = {}
    while leaf is not None and leaf in parents and leaf not in branch:
        branch[leaf] = None
        leaf = parents[leaf]
    return list(reversed(branch))
