# Checkers, and what pictures and films need on a machine that lacks them. `make` installs it into
# .env/tools. It stays apart from the build environment, where llvmpipe would replace the user's driver.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mesa-llvmpipe=26.2
  - ffmpeg=9.0=gpl*
  - clang-tools=22
  - clang-22
  - python
  - numpy
  - ruff
  - mypy
  - selene
  - stylua
