# Each bench/<topic>.c is a program, which `make bench` runs. It uses the library as a host does.

add_library(bench_support STATIC EXCLUDE_FROM_ALL bench/support/bench.c)
target_include_directories(bench_support PUBLIC bench)
target_compile_definitions(bench_support PRIVATE
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${CMAKE_BINARY_DIR}")
target_link_libraries(bench_support PUBLIC
  $<TARGET_NAME_IF_EXISTS:strand_app> strand strand_utilities Threads::Threads)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
foreach(source ${bench_sources})
  cmake_path(GET source STEM topic)
  add_executable(bench_${topic} EXCLUDE_FROM_ALL ${source})
  set_target_properties(bench_${topic} PROPERTIES OUTPUT_NAME ${topic} RUNTIME_OUTPUT_DIRECTORY bench)
  target_link_libraries(bench_${topic} PRIVATE bench_support)
endforeach()
