"""Prints `python/evenhand/_generated.py`, given the JSON Schema of evenhand-api on standard input.

`generate`, beside it, runs it.
"""

import json
import re
import sys
from typing import Any

from datamodel_code_generator import DataModelType, InputFileType, LiteralType, generate

Schema = dict[str, Any]

RESULTS = ["Addition", "CircleState", "Comparison", "Details", "DiceInfo", "Draw", "Entry"]
RESULTS += ["Luck", "Opening", "RosterChange", "Tally", "Findings", "NameList", "DrawnNames"]
RESULTS += ["GameInfo", "PlayStep", "TableInfo"]
WORDED = ["Comparison", "Details", "ListAccount", "Luck", "Tally", "Findings"]
HEADER = '''"""Generated from the types of evenhand-api by `tools/generate`. Do not edit it."""'''

every: dict[str, Schema] = json.load(sys.stdin)["$defs"]
used: dict[str, Schema] = {}


def as_one_class(schema: Schema) -> Schema:
    """Merges the cases of a union, since Python has one class for all. Fields keep Rust's order."""
    cases = schema.pop("oneOf", [])
    fields, required = schema.get("properties", {}), schema.get("required", [])
    for case in cases:
        for name, field in case["properties"].items():
            if "const" in field:
                fields.setdefault(name, {"enum": []})["enum"].append(field["const"])
            else:
                fields.setdefault(name, field)
    shared = [name for name in fields if cases and all(name in it["required"] for it in cases)]
    required = shared + required
    fields = {name: simplified(fields[name]) for name in [*required, *fields]}
    return schema | {"properties": fields, "required": required}


def simplified(schema: Schema) -> Schema:
    """Writes each choice of words in its place, and notes the classes that are referred to."""
    schema.pop("format", None)
    if "$ref" not in schema:
        inner = {"items": simplified(schema["items"])} if "items" in schema else {}
        cases = {"anyOf": [simplified(it) for it in schema["anyOf"]]} if "anyOf" in schema else {}
        return schema | inner | cases
    name = schema["$ref"].split("/")[-1]
    rest = {key: value for key, value in schema.items() if key != "$ref"}
    if name == "Session":
        return rest | {"type": "object", "customTypePath": "evenhand._base.Session"}
    if "const" in every[name].get("oneOf", [{}])[0]:
        return rest | {"enum": [case["const"] for case in every[name]["oneOf"]]}
    use(name)
    return schema


def use(name: str) -> None:
    if name not in used:
        used[name] = as_one_class(every[name])


# In Python, these two also have their text.
for worded in [every["Comparison"], every["Tally"]]:
    worded["properties"]["text"] = {"type": "string", "description": "The whole result in words."}
    worded["required"].append("text")
# `results.Verdict` is made from this. Its report stays as JSON has it.
every["Findings"] = every["Verdict"]
every["Findings"]["properties"]["report"] = {"type": "object"}
every["Turns"]["properties"]["passedOver"]["default"] = 0

for result in RESULTS:
    use(result)
code = generate(
    json.dumps({"$defs": used}),
    input_file_type=InputFileType.JsonSchema,
    output_model_type=DataModelType.DataclassesDataclass,
    base_class="evenhand._base.Result",
    base_class_map=dict.fromkeys(WORDED, "evenhand._base.Worded"),
    custom_file_header=HEADER,
    dataclass_arguments={"frozen": True, "eq": False, "repr": False},
    enum_field_as_literal=LiteralType.All,
    formatters=[],
    keep_false_dataclass_arguments=True,
    skip_root_model=True,
    snake_case_field=True,
    strict_nullable=True,
    use_field_description=True,
    use_schema_description=True,
    use_single_line_docstring=True,
)
# Results never change, so each list is a tuple, and one that is left out is empty.
code = re.sub(r"list\[(\w+)\] \| None = None", r"list[\1] = ()", str(code))
code = re.sub(r"list\[list\[(\w+)\]\]", r"tuple[list[\1], ...]", code)
print(re.sub(r"list\[(\w+)\]", r"tuple[\1, ...]", code))
