"""Makes the dataclasses of `results` from the core's JSON. The compiled module calls this."""

import dataclasses
import functools
import re
import types
from collections.abc import Callable
from typing import Any, get_args, get_origin, get_type_hints


def build(annotation: Any, data: Any) -> Any:
    """The value of this type that `data` stands for."""
    return None if data is None else _builder(annotation)(data)


@functools.cache
def _builder(annotation: Any) -> Callable[[Any], Any]:
    if get_origin(annotation) is types.UnionType:
        return functools.partial(build, get_args(annotation)[0])
    if get_origin(annotation) is tuple:
        item = _builder(get_args(annotation)[0])
        return lambda items: tuple(map(item, items))
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        hints = get_type_hints(annotation)
        fields = [(name, _camel_case(name), _builder(hint)) for name, hint in hints.items()]
        return lambda data: annotation(
            **{name: convert(data[key]) for name, key, convert in fields if key in data}
        )
    return lambda data: data


def _camel_case(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)
