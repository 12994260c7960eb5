"""Reads one YAML mapping, noting every problem instead of stopping at the first."""

from typing import Any

from .kinds import Kind


class Section:
    """An invalid value reads as None, so results are usable only if `problems` stays empty."""

    def __init__(self, data: object, path: str, problems: list[str]) -> None:
        self.path = path
        self._problems = problems
        self._known: list[str] = []
        self._children: list[Section] = []
        self._is_mapping = isinstance(data, dict)
        self._data: dict[object, object] = data if isinstance(data, dict) else {}
        if not self._is_mapping:
            problems.append(f"{path}: must be a mapping")

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def report(self, key: str, message: str) -> None:
        if self._is_mapping:
            self._problems.append(f"{self._path_of(key)}: {message}")

    def required(self, key: str, kind: Kind) -> Any:
        if key not in self:
            self.report(key, f"is missing; must be {kind.allowed}")
        return self.optional(key, kind)

    def optional(self, key: str, kind: Kind, default: object = None) -> Any:
        """Read a key whose default is written as it would be in the file."""
        self._known.append(key)
        if key not in self:
            return None if default is None else kind.convert(default)
        value = kind.convert(self._data[key])
        if value is None:
            self.report(key, f"must be {kind.allowed}")
        return value

    def inherited(self, key: str, kind: Kind, fallback: object) -> Any:
        """Read a key whose default has been converted already."""
        value = self.optional(key, kind)
        return value if key in self else fallback

    def section(self, key: str) -> "Section":
        """Read a mapping. A missing one is empty, so its required keys get reported."""
        self._known.append(key)
        return self._child(self._data.get(key, {}), self._path_of(key))

    def sections(self, key: str, *, required: bool = False) -> list["Section"]:
        self._known.append(key)
        items = self._data.get(key, [])
        if not isinstance(items, list) or (required and not items):
            self.report(key, "must be a list" + (" of at least one entry" if required else ""))
            return []
        return [self._child(item, f"{self._path_of(key)}[{i}]") for i, item in enumerate(items)]

    def report_unknown_keys(self) -> None:
        """Report every key that nothing has read, here and below."""
        for key in self._data:
            if key not in self._known:
                self.report(str(key), "is not a known key here; check its spelling and place")
        for child in self._children:
            child.report_unknown_keys()

    def _child(self, data: object, path: str) -> "Section":
        child = Section(data, path, self._problems if self._is_mapping else [])
        self._children.append(child)
        return child

    def _path_of(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key
