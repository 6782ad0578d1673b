"""Writes a C table of every public function, so that test_misuse.c misses none."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))
from abi import all_headers, read_api

clang, out = sys.argv[1:]
api = read_api(clang)
thunks, rows = [], []
for name, (result, parameters) in sorted(api.functions.items()):
    arguments = ", ".join(f"*({kind} *)arguments[{i}]" for i, kind in enumerate(parameters))
    status = result == "strand_status"
    body = (
        f"return (int){name}({arguments});" if status else f"(void){name}({arguments}); return -1;"
    )
    thunks.append(f"static int call_{name}(void *const *arguments) {{ (void)arguments; {body} }}")
    kinds = "".join(f'"{kind}", ' for kind in parameters)
    rows.append(f'{{"{name}", call_{name}, {{{kinds}NULL}}}},')
schemas = [f'{{"{name[:-6]}def *", {name}}},' for name in api.functions if name.endswith("_schema")]
lines = [
    '#include "abi/calls.h"',
    all_headers(),
    *thunks,
    "const Function functions[] = {",
    *rows,
    "{0}};\nconst Settings all_settings[] = {",
    *schemas,
    "{0}};\n",
]
Path(out).write_text("\n".join(lines))
