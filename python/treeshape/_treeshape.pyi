from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict, final, overload

from typing_extensions import Self, Unpack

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
    "run_command",
    "search",
]

__version__: str

_Path: TypeAlias = str | PathLike[str]
_Names: TypeAlias = str | Sequence[str]
_Pairs: TypeAlias = str | Sequence[str] | Mapping[str, object]
_Unit: TypeAlias = Literal["document", "tree"]

class _Labelled(Protocol):
    """A tree of NLTK or Stanza."""

    @property
    def label(self) -> Any: ...

class _Parsed(Protocol):
    """A document or sentence of spaCy."""

    @property
    def sents(self) -> Any: ...

_Item: TypeAlias = _Path | Profile | Tree | _Labelled | _Parsed
_Source: TypeAlias = _Item | Iterable[_Item | None]
_Sources: TypeAlias = _Source | Mapping[str, _Source]

class _Reading(TypedDict, total=False):
    dialect: _Path | None
    encoding: str | None
    field: str | None
    names: str | None
    meta: _Path | None
    only: _Pairs | None
    skip_malformed: bool
    no_punct: bool
    keep_punct: bool
    collapse_unary: bool
    min_leaves: int | None
    max_leaves: int | None
    grammar: _Path | None
    threads: int | None

class _Selecting(_Reading, total=False):
    measures: _Names | None
    categories: _Names | None
    select: _Pairs | None

class _Pairing(_Reading, total=False):
    skip_mismatched: bool
    align: bool
    repair: bool

class _Reporting(TypedDict, total=False):
    out: _Path | None
    unit: _Unit | None

class _Analyze(_Selecting, _Reporting, total=False):
    by_file: bool
    by: str | None
    trend: str | None
    save: _Path | None
    bins: int | None
    seed: int

class _Profile(_Selecting, total=False):
    unit: _Unit | None

class _Compare(_Selecting, _Reporting, total=False):
    by: str | None
    pairs: bool
    details: bool
    match_length: bool
    joint: _Names | None
    bins: int | None
    min_count: int
    seed: int

class _Eval(_Pairing, _Reporting, total=False):
    worst: int
    details: bool
    errors: bool
    measures: _Names | None
    seed: int

class _Measure(_Selecting, total=False):
    per: Literal["tree", "phrase", "word", "document"]
    words: bool

class _Matching(_Reading, total=False):
    keep_nulls: bool
    base_labels: bool
    top: int | None
    by: str | None

class _Search(_Matching, total=False):
    all_matches: bool
    where: str | None
    lowest: bool
    measures: _Names | None

class _Count(_Matching, _Reporting, total=False):
    what: Literal["labels", "tags", "functions", "rules", "words", "relations"] | None
    pattern: _Pairs | None
    patterns: _Path | None
    trend: str | None

class _Explain(_Reading, _Reporting, total=False):
    measure: str | None
    per: Literal["rule", "label", "relation"] | None
    by: str | None
    top: int

class _Baseline(_Selecting, _Reporting, total=False):
    by: str | None
    model: _Names | None
    count: int | None
    holdout: float | None
    exact_length: bool
    bins: int | None
    min_count: int
    seed: int

class _Draw(_Pairing, total=False):
    against: _Source | None
    number: int | str | Sequence[int | str] | None
    id: _Names | None
    measure: str | None
    mark_embedding: bool
    phrases: bool

class Error(Exception):
    file: str | None
    line: int | None
    column: int | None

class UsageError(Error): ...
class Warning(UserWarning): ...

@final
class Result:
    @property
    def signature(self) -> str: ...
    @property
    def notes(self) -> list[str]: ...
    @property
    def columns(self) -> list[str]: ...
    # `Any`, so that checking a program needs pandas no more than running it does.
    def to_pandas(self) -> Any: ...
    def to_dict(self) -> dict[str, list[Any]]: ...
    def to_text(self, format: Literal["table", "csv", "json", "markdown", "latex"] | None = None) -> str: ...
    def save(self, folder: _Path) -> None: ...
    @overload
    def __getitem__(self, key: tuple[str, str], /) -> float: ...
    @overload
    def __getitem__(self, key: str, /) -> float | Any: ...
    def __len__(self) -> int: ...
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...

@final
class Drawing:
    @property
    def text(self) -> str: ...
    @property
    def svg(self) -> str: ...
    @property
    def latex(self) -> str: ...
    @property
    def png(self) -> bytes: ...
    def save(self, path: _Path) -> None: ...

@final
class Profile:
    def __new__(cls, saved: bytes) -> Self: ...
    def save(self, path: _Path) -> None: ...
    def __add__(self, other: Profile, /) -> Profile: ...
    def __radd__(self, start: int, /) -> Profile: ...
    def __bytes__(self) -> bytes: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Tree:
    def __new__(cls, source: _Item, /, **keywords: Unpack[_Reading]) -> Self: ...
    @staticmethod
    def from_spans(
        words: Sequence[str], spans: Iterable[Iterable[SupportsIndex | str]], tags: Sequence[str] | None = None
    ) -> Tree: ...
    @property
    def words(self) -> list[str]: ...
    @property
    def tags(self) -> list[str]: ...
    @property
    def heads(self) -> list[int | None] | None: ...
    @property
    def relations(self) -> list[str] | None: ...
    @property
    def spans(self) -> list[tuple[int, int, str]]: ...
    @property
    def label(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def document(self) -> str | None: ...
    @property
    def line(self) -> int | None: ...
    def measure(self, name: str) -> float | None: ...
    def to_nltk(self) -> Any: ...
    def __len__(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Trees:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Tree: ...

def analyze(source: _Source, /, **keywords: Unpack[_Analyze]) -> Result: ...
def baseline(source: _Source, /, **keywords: Unpack[_Baseline]) -> Result: ...
def compare(*sources: _Sources, **keywords: Unpack[_Compare]) -> Result: ...
def count(source: _Source, /, **keywords: Unpack[_Count]) -> Result: ...
def draw(source: _Source, /, **keywords: Unpack[_Draw]) -> Drawing: ...
def eval(gold: _Source, /, *systems: _Sources, **keywords: Unpack[_Eval]) -> Result: ...
def explain(*sources: _Sources, **keywords: Unpack[_Explain]) -> Result: ...
def measure(source: _Source, /, **keywords: Unpack[_Measure]) -> Result: ...
def profile(source: _Source, /, **keywords: Unpack[_Profile]) -> Profile: ...
def read(source: _Source, /, **keywords: Unpack[_Reading]) -> Trees: ...
@overload
def search(
    pattern: _Source | None, source: _Source | None = None, /, *, count: Literal[True], **keywords: Unpack[_Search]
) -> int: ...
@overload
def search(
    pattern: _Source | None,
    source: _Source | None = None,
    /,
    *,
    count: Literal[False] = False,
    **keywords: Unpack[_Search],
) -> Result: ...
def run_command(arguments: Sequence[str]) -> int: ...
