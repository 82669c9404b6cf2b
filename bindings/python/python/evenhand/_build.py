"""Makes the dataclasses of `results` from the core's JSON. The compiled module calls this."""

import dataclasses
import functools
import re
import types
from collections.abc import Callable
from typing import Any, get_args, get_origin, get_type_hints


def build(annotation: Any, data: Any) -> Any:
    """The value of this type that `data` stands for."""
    builder = _builder(annotation)
    return builder(data) if builder and data is not None else data


@functools.cache
def _builder(annotation: Any) -> Callable[[Any], Any] | None:
    """What makes a value of this type from its JSON, or None if the JSON is that value already."""
    if get_origin(annotation) is types.UnionType:
        return _builder(get_args(annotation)[0])
    if get_origin(annotation) is tuple:
        item = _builder(get_args(annotation)[0])
        return (lambda items: tuple(map(item, items))) if item else tuple
    if not (isinstance(annotation, type) and dataclasses.is_dataclass(annotation)):
        return None
    hints = get_type_hints(annotation)
    names = [field.name for field in dataclasses.fields(annotation)]
    fields = [(name, _camel_case(name), _builder(hints[name])) for name in names]

    def instance(data: dict[str, Any]) -> Any:
        given = {}
        for name, key, builder in fields:
            if key in data:
                value = data[key]
                given[name] = builder(value) if builder and value is not None else value
        return annotation(**given)

    return instance


def _camel_case(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)
