"""Reads one mapping of the config, and collects its problems instead of stopping at the first."""

from typing import Any

from heating.config.kinds import Kind

_REQUIRED: Any = object()


class Section:
    """A mapping that knows its path, and which of its keys have been read.

    An invalid value reads as None, so that checking can go on. Whatever is built from such
    values is thrown away, since a config with a problem is refused.
    """

    def __init__(self, value: Any, path: str, problems: list[str]) -> None:
        self.path = path
        self._problems = problems
        self._is_mapping = isinstance(value, dict)
        self._values: dict[Any, Any] = value if self._is_mapping else {}
        self._read: set[str] = set()
        self._children: list[Section] = []
        if not self._is_mapping:
            self.report_whole("must be a mapping")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def holds_list(self, key: str) -> bool:
        return isinstance(self._values.get(key), list)

    def get(self, key: str, kind: Kind, default: Any = _REQUIRED) -> Any:
        self._read.add(key)
        if key not in self:
            if default is not _REQUIRED:
                return default
            self.report(key, f"is missing; it must be {kind.allowed}")
            return None
        value = kind.parse(self._values[key])
        if value is None:
            self.report(key, f"must be {kind.allowed}")
        return value

    def section(self, key: str) -> "Section":
        """The mapping under a key. If it is left out, each of its required keys is missing."""
        self._read.add(key)
        problems = self._problems if self._is_mapping else []
        return self._adopt(Section(self._values.get(key, {}), self._path_of(key), problems))

    def sections(self, key: str, *, required: bool = False) -> list["Section"]:
        """The mappings of the list under a key. A required list must not be empty."""
        self._read.add(key)
        items = self._values.get(key, [])
        if not isinstance(items, list) or (required and not items):
            self.report(key, "must be a list" + (" of at least one item" if required else ""))
            return []
        return [
            self._adopt(Section(item, f"{self._path_of(key)}[{index}]", self._problems))
            for index, item in enumerate(items)
        ]

    def report(self, key: str, problem: str) -> None:
        # What is no mapping has been reported as a whole; its keys would only add noise.
        if self._is_mapping:
            self._problems.append(f"{self._path_of(key)}: {problem}")

    def report_whole(self, problem: str) -> None:
        self._problems.append(f"{self.path}: {problem}")

    def report_unknown_keys(self) -> None:
        """Reports every key, here and below, that nothing has read (F2)."""
        for key in self._values:
            if key not in self._read:
                self.report(str(key), "is not a key that is allowed here")
        for child in self._children:
            child.report_unknown_keys()

    def _adopt(self, child: "Section") -> "Section":
        self._children.append(child)
        return child

    def _path_of(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key
