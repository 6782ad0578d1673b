# The peer of `make bench`: the newest package that has Chrono::Vehicle and its soil.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - chrono=7.0.0
  - eigen=3.4
