"""The shape of syntax trees: how they branch, how flat they are, and how deeply they center-embed.

Each function is a command of `treeshape`, and its keywords are that command's flags.
"""

from treeshape._treeshape import (
    Drawing,
    Error,
    Profile,
    Result,
    Tree,
    Trees,
    UsageError,
    Warning,
    __version__,
    analyze,
    baseline,
    compare,
    count,
    draw,
    eval,
    explain,
    measure,
    profile,
    read,
    search,
)

__all__ = [
    "Drawing",
    "Error",
    "Profile",
    "Result",
    "Tree",
    "Trees",
    "UsageError",
    "Warning",
    "__version__",
    "analyze",
    "baseline",
    "compare",
    "count",
    "draw",
    "eval",
    "explain",
    "measure",
    "profile",
    "read",
    "search",
]
