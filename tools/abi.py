"""Describes the public ABI from the headers, one fact a line, and compares that with a file.

A released line must never change or go. New lines are added with `make abi`.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Node = dict[str, Any]
INCLUDE = Path(__file__).resolve().parent.parent / "include"
NOT_CONSTANTS = {"STRAND_API", "STRAND_BEGIN", "STRAND_END"}


@dataclass
class Api:
    functions: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    structs: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)


def type_of(node: Node) -> str:
    return re.sub(r"\b(struct|enum) ", "", node["type"]["qualType"]).replace("_Bool", "bool")


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def read_enum(node: Node, api: Api) -> None:
    value = -1
    for constant in children(node, "EnumConstantDecl"):
        given = constant
        while "value" not in given and "inner" in given:
            given = given["inner"][0]
        value = int(given["value"]) if "value" in given else value + 1
        api.constants[constant["name"]] = str(value)


def all_headers() -> str:
    return "".join(f"#include <strand/{path.name}>\n" for path in sorted(INCLUDE.glob("*/*.h")))


def read_api(clang: str) -> Api:
    def run(*options: str) -> str:
        command = [clang, "-x", "c", "-std=c17", "-ffreestanding", f"-I{INCLUDE}", *options, "-"]
        return subprocess.check_output(command, input=all_headers(), text=True)

    api = Api()
    for node in json.loads(run("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        name, kind = node.get("name", ""), node["kind"]
        if kind == "EnumDecl":
            read_enum(node, api)
        elif not name.startswith("strand_") or node.get("storageClass") == "static":
            continue
        elif kind == "FunctionDecl":
            parameters = [type_of(parameter) for parameter in children(node, "ParmVarDecl")]
            api.functions[name] = (type_of(node).partition("(")[0].strip(), parameters)
        elif kind == "RecordDecl" and node.get("completeDefinition"):
            api.structs[name] = [(type_of(f), f["name"]) for f in children(node, "FieldDecl")]
        elif kind == "TypedefDecl" and type_of(node) != name:
            api.aliases[name] = type_of(node)
    for name, value in re.findall(r"^#define (STRAND_\w+) (.+)$", run("-E", "-dM"), re.MULTILINE):
        if name not in NOT_CONSTANTS:
            api.constants[name] = value
    return api


def may_grow(api: Api, name: str) -> bool:
    """Whether a struct carries its size, or is only ever handed out one at a time."""
    if api.structs[name][0] == ("uint32_t", "size"):
        return True
    mentions = re.compile(rf"\b{name}\b")
    fields = [kind for struct in api.structs.values() for kind, _ in struct]
    # A function that returns a count fills its pointer with an array.
    arguments = [
        kind
        for result, parameters in api.functions.values()
        for kind in parameters
        if kind != f"const {name} **" or result == "int32_t"
    ]
    results = [result for result, _ in api.functions.values() if result == name]
    return not any(mentions.search(kind) for kind in fields + arguments + results)


def describe(api: Api) -> Iterator[str]:
    for name, value in sorted(api.constants.items()):
        yield f"constant {name} = {value}"
    for name, kind in sorted(api.aliases.items()):
        yield f"type {name} = {kind}"
    for name, fields in sorted(api.structs.items()):
        for number, (kind, member) in enumerate(fields):
            yield f"field {name}.{member}: number {number}, {kind}"
        if not may_grow(api, name):
            yield f"frozen {name}: {len(fields)} fields"
    for name, (result, parameters) in sorted(api.functions.items()):
        yield f"function {name}({', '.join(parameters)}) -> {result}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang", required=True)
    parser.add_argument("--exports", type=Path, help="the library's symbols, one a line")
    parser.add_argument("act", choices=["compare", "update"])
    parser.add_argument("file", type=Path)
    args = parser.parse_args()

    api = read_api(args.clang)
    now = list(describe(api))
    kept = args.file.read_text().splitlines() if args.file.exists() else []
    faults = [f"the headers break this: {line}" for line in kept if line not in now]
    if args.act == "update" and not faults:
        args.file.write_text("".join(f"{line}\n" for line in now))
    elif not faults:
        faults = [f"lacks this; run `make abi`: {line}" for line in now if line not in kept]
    if args.exports:
        unmatched = set(args.exports.read_text().split()) ^ set(api.functions)
        faults += [f"{name} is in only one of library and headers" for name in sorted(unmatched)]
    for fault in faults:
        print(f"{args.file}: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
