# What the Python package's tests, examples and checkers need. `make` installs it into .env/python.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy
  - tqdm
  - gymnasium
  - distributed
  - matplotlib-base
  - panda3d
  - pytest
  - mypy
  - pip
