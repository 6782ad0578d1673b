# What it takes to build and test strand. `make` installs it into .env/build.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - chrono=10.0.0
  - eigen
  - gcc=14
  - gxx=14
  - binutils
  - sysroot_linux-64=2.28
  - cmake
  - ninja
  - pkg-config
  - sdl3=3.4
  - epoxy=1.5
  - libegl-devel
  - libgl-devel
  - libpng=1.6
  - libjpeg-turbo
  - libtiff
  - json-c=0.18
  - lua=5.4
  - freetype
  - font-ttf-dejavu-sans-mono
  - font-ttf-source-code-pro
  - assimp=6.0
  - cmocka=2.0
