# The compiler for `make fuzz`, with libFuzzer. `make` installs it into .env/fuzz.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22
  - compiler-rt=22
