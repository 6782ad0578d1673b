"""Runs clang-tidy on those of the given files that the build compiles."""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Bounds the analyser's search in each function, which otherwise takes most of CI's time.
ANALYSER_LIMIT = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=8000"]


def toolchain_arguments(compiler: str) -> list[str]:
    """What lets clang see the headers that the build's GCC sees."""

    def ask(question: str) -> str:
        return subprocess.check_output([compiler, question], text=True).strip()

    install = Path(ask("-print-libgcc-file-name")).parent.resolve()
    return [
        f"--sysroot={ask('-print-sysroot')}",
        f"--gcc-install-dir={install}",
        f"-idirafter{install / 'include'}",
        f"-idirafter{Path(compiler).parent.parent / 'include'}",
        "-Wno-unknown-warning-option",
        "-Wno-ignored-optimization-argument",
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tidy", required=True)
    parser.add_argument("--compiler", required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", nargs="*", type=Path)
    args = parser.parse_args()

    commands = json.loads(Path("build/compile_commands.json").read_text())
    compiled = {Path(command["file"]).resolve() for command in commands}
    files = [file for file in args.files if file.resolve() in compiled]
    files.sort(key=lambda file: file.suffix != ".cpp")  # The slowest first.
    extra = [f"--extra-arg={a}" for a in toolchain_arguments(args.compiler) + ANALYSER_LIMIT]

    def passes(file: Path) -> bool:
        command = [args.tidy, "-p", "build", "--quiet", *extra, str(file)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            print(done.stdout or done.stderr, flush=True)
        return done.returncode == 0

    with ThreadPoolExecutor(args.jobs) as pool:
        failures = list(pool.map(passes, files)).count(False)
    print(f"clang-tidy: {len(files)} files, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
