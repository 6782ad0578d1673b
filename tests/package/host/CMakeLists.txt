# A project outside the checkout, as a user would write it.
cmake_minimum_required(VERSION 3.20)
project(host LANGUAGES C CXX)
find_package(strand 0.1 CONFIG REQUIRED)

add_executable(drive drive.c)
target_link_libraries(drive PRIVATE strand::strand)

# Compiled as a game engine is, with the options that break a host of C++ Chrono.
add_executable(engine engine.cpp)
target_compile_options(engine PRIVATE -O2 -mavx2 -fno-exceptions -fno-rtti)
target_link_libraries(engine PRIVATE strand::strand)
