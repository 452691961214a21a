"""Writes the bindings' types from the tool table.

Usage: generate.py DESCRIBE_TOOLS [--check]
"""

import json
import keyword
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Type = str | Json
BINDINGS = Path(__file__).resolve().parents[1]
NOTICE = "Generated from the tool table by frontends/binding_types/generate.py. Do not edit."

PYTHON = {
    "string": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "json": "dict[str, object] | None",
    "nullable": "{} | None",
    "list": "list[{}]",
    "sequence": "Sequence[{}]",
    "map": "dict[str, {}]",
}
TYPESCRIPT = {
    "integer": "number",
    "json": "Record<string, unknown> | null",
    "nullable": "{} | null",
    "list": "Array<{}>",
    "sequence": "ReadonlyArray<{}>",
    "map": "Record<string, {}>",
}


def spell(kind: Type, language: dict[str, str]) -> str:
    if isinstance(kind, str):
        return language.get(kind, kind)
    ((form, inner),) = kind.items()
    if form != "enum":
        return language[form].format(spell(inner, language))
    choices = [json.dumps(choice) for choice in inner]
    return f"Literal[{', '.join(choices)}]" if language is PYTHON else " | ".join(choices)


def type_of(name: str, schema: Json) -> Type:
    if "enum" in schema:
        return {"enum": [choice for choice in schema["enum"] if choice is not None]}
    kind = schema["type"] if isinstance(schema["type"], str) else schema["type"][0]
    if kind == "array":
        return {"sequence": type_of(name, schema["items"])}
    return name.title() if kind == "object" else str(kind)


def members_of(schema: Json) -> list[Json]:
    return [
        {
            "key": name,
            "type": type_of(name, each),
            "optional": True,
            "about": each.get("description"),
        }
        for name, each in schema["properties"].items()
    ]


def records_of(table: Json) -> dict[str, list[Json]]:
    """Every type that is an object, but for the tools' arguments and the options."""
    records = dict(table["records"])
    for tool in table["tools"]:
        groups = tool["schema"]["properties"].items()
        records |= {name.title(): members_of(each) for name, each in groups if "properties" in each}
    return records | {
        "Limits": [
            {"key": name, "type": kind, "optional": True} for name, kind in table["limits"].items()
        ]
    }


def options_of(table: Json) -> list[Json]:
    types: dict[str, Type] = {"strings": {"sequence": "string"}, "limits": "Limits"}
    return [
        {"key": name, "type": types.get(kind, kind), "optional": True}
        for name, kind in table["options"].items()
    ]


def method_of(tool: Json) -> str:
    return str(tool["name"]).removeprefix("history_")


def has_pages(tool: Json) -> bool:
    return "cursor" in tool["schema"]["properties"]


def pascal_case(name: str) -> str:
    return name.title().replace("_", "")


def snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name)


def python_record(name: str, members: list[Json]) -> Iterator[str]:
    if any(keyword.iskeyword(member["key"]) for member in members):
        types = ", ".join(
            f'"{member["key"]}": {spell(member["type"], PYTHON)}' for member in members
        )
        yield f'\n\n{name} = TypedDict("{name}", {{{types}}}, total=False)'
        return
    base = "TypedDict"
    for is_optional in (False, True):
        chosen = [member for member in members if member["optional"] == is_optional]
        if chosen:
            is_whole = is_optional or len(chosen) == len(members)
            bases = base + ", total=False" * is_optional
            yield f"\n\nclass {name if is_whole else '_' + name}({bases}):"
            yield from (
                f"    {member['key']}: {spell(member['type'], PYTHON)}" for member in chosen
            )
            base = "_" + name


def python_method(
    name: str, members: list[Json], result: str, about: str, call: str
) -> Iterator[str]:
    """The first member may also be given by position."""
    yield f"\n    def {name}(\n        self,"
    for i, member in enumerate(members):
        yield f"        {snake_case(member['key'])}: {spell(member['type'], PYTHON)} | None = None,"
        if i == 0:
            yield "        *,"
    yield f"    ) -> {result}:"
    yield '        """' + "\n        ".join(textwrap.wrap(about, 86)) + '"""'
    yield "        arguments = {"
    yield from (
        f'            "{m["key"]}": {snake_case(m["key"])},'
        for m in members
        if m["key"] != "cancellation"
    )
    yield "        }"
    yield f"        {call}"


def python_module(table: Json) -> Iterator[str]:
    records = records_of(table)
    yield f'"""{NOTICE}"""\n\nfrom __future__ import annotations\n'
    yield "from collections.abc import Iterator, Sequence\nfrom os import PathLike"
    yield "from typing import Literal, TypedDict, cast\n"
    yield "from fossick._core import Cancellation, Connection\n\n__all__ = ["
    yield from (f'    "{name}",' for name in sorted([*records, "Reader"]))
    yield "]"
    for name, members in records.items():
        yield from python_record(name, members)

    yield "\n\nclass Reader(Connection):"
    yield '    """One open repository. Any number of threads may use it at once."""'
    options = options_of(table)
    options[0]["type"] = "str | PathLike[str]"
    yield from python_method(
        "__init__", options, "None", "Opens it. Raises UsageError.", "super().__init__(arguments)"
    )
    for tool in table["tools"]:
        members = [*members_of(tool["schema"]), {"key": "cancellation", "type": "Cancellation"}]
        method, page, call = (
            method_of(tool),
            tool["page"],
            f'("{tool["name"]}", arguments, cancellation)',
        )
        yield from python_method(
            method, members, page, tool["description"], f"return cast({page}, self._page{call})"
        )
        if not has_pages(tool):
            continue
        pages = f"Iterator[{page}]"
        about = f"Every page of {method}(), each read when it is asked for."
        yield from python_method(
            f"iter_{method}", members, pages, about, f"return cast({pages}, self._pages{call})"
        )


def typescript_record(name: str, members: list[Json]) -> Iterator[str]:
    yield f"\nexport interface {name} {{"
    for member in members:
        if member.get("about"):
            yield f"  /** {member['about']} */"
        yield f"  {member['key']}{'?' * member['optional']}: {spell(member['type'], TYPESCRIPT)};"
    yield "}"


def typescript_module(table: Json) -> Iterator[str]:
    yield f"// {NOTICE}"
    records = records_of(table) | {"Options": options_of(table)}
    records |= {
        f"{pascal_case(method_of(tool))}Arguments": members_of(tool["schema"])
        for tool in table["tools"]
    }
    for name, members in records.items():
        yield from typescript_record(name, members)
    yield "\nexport interface CallOptions {\n  signal?: AbortSignal;\n}\n\nexport interface Tools {"
    for tool in table["tools"]:
        title = pascal_case(method_of(tool))
        method = title[0].lower() + title[1:]
        parameters = f"(args?: {title}Arguments, options?: CallOptions)"
        yield f"  /** {tool['description']} */\n  {method}{parameters}: Promise<{tool['page']}>;"
        if has_pages(tool):
            yield f"  {method}Pages{parameters}: AsyncGenerator<{tool['page']}, void>;"
    yield "}"


def main() -> int:
    table = json.loads(subprocess.run([sys.argv[1]], stdout=subprocess.PIPE, check=True).stdout)
    modules = {"python/fossick/_tools.py": python_module, "node/tools.d.ts": typescript_module}
    for name, lines_of in modules.items():
        text = "\n".join(lines_of(table)) + "\n"
        if "--check" not in sys.argv:
            (BINDINGS / name).write_text(text)
        elif (BINDINGS / name).read_text() != text:
            print(f"frontends/{name} is out of date; run {sys.argv[0]} {sys.argv[1]}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
