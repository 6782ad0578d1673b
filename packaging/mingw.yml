# A cross compiler that keeps the library's C portable to Windows. `make lint` installs it into .env/mingw.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc_impl_win-64=15
