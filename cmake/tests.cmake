# Each tests/<area>/test_<subject>.c is a program, and the test <area>/<subject>. Other files in an
# area serve its tests. Each examples/<name>.c is built against the public API alone.

enable_testing()
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_custom_target(tests)

# The library with all its symbols, for tests of its parts.
add_library(strand_whole SHARED EXCLUDE_FROM_ALL)
target_link_libraries(strand_whole PUBLIC strand_objects)

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(test_support PUBLIC tests include src)
target_link_libraries(test_support PUBLIC PkgConfig::CMOCKA PkgConfig::FORMATS m)
set_source_files_properties(tests/support/places.c PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";BUILD_FOLDER=\"${CMAKE_BINARY_DIR}\"")

file(GLOB example_sources CONFIGURE_DEPENDS examples/*.c)
add_custom_target(examples)
foreach(source ${example_sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY examples)
  target_link_libraries(example_${name} PRIVATE strand m)
  add_dependencies(examples example_${name})
endforeach()

file(GLOB test_sources CONFIGURE_DEPENDS tests/*/test_*.c)
foreach(source ${test_sources})
  string(REGEX MATCH "tests/([^/]+)/test_([^/]+)\\.c$" found ${source})
  set(area ${CMAKE_MATCH_1})
  set(subject ${CMAKE_MATCH_2})
  set(target test_${area}_${subject})

  if(NOT TARGET area_${area})
    file(GLOB helpers CONFIGURE_DEPENDS tests/${area}/*.c)
    list(FILTER helpers EXCLUDE REGEX "/test_[^/]+$")
    # These areas go through the program or its parts, and so through the public API.
    if(area MATCHES "^(app|program)$")
      set(needs test_support strand_app)
    else()
      set(needs test_support strand_whole)
    endif()
    if(helpers)
      add_library(area_${area} STATIC EXCLUDE_FROM_ALL ${helpers})
      target_link_libraries(area_${area} PUBLIC ${needs})
    else()
      add_library(area_${area} INTERFACE)
      target_link_libraries(area_${area} INTERFACE ${needs})
    endif()
  endif()

  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
  target_link_libraries(${target} PRIVATE area_${area})
  if(area MATCHES "^(app|program)$")
    add_dependencies(${target} strand_program examples)
  endif()
  add_dependencies(tests ${target})
  add_test(NAME ${area}/${subject} COMMAND ${target})
  set_tests_properties(${area}/${subject} PROPERTIES ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.txt:print_suppressions=0")
endforeach()

# This test stands in for NVIDIA's library, so `dlsym` must find its functions.
set_target_properties(test_app_window PROPERTIES ENABLE_EXPORTS ON)

file(GLOB public_headers CONFIGURE_DEPENDS include/strand/*.h)
add_custom_command(OUTPUT calls.c DEPENDS tests/abi/write_calls.py tools/abi.py ${public_headers}
  COMMAND ${STRAND_TOOLS}/bin/python -B ${PROJECT_SOURCE_DIR}/tests/abi/write_calls.py
    ${STRAND_TOOLS}/bin/clang-22 calls.c)
target_sources(test_abi_misuse PRIVATE ${CMAKE_BINARY_DIR}/calls.c)

# For `make validation`. It is built with the tests, whose code it shares.
add_executable(validation EXCLUDE_FROM_ALL tools/validation.c)
set_target_properties(validation PROPERTIES RUNTIME_OUTPUT_DIRECTORY tools)
target_link_libraries(validation PRIVATE test_support strand_app)
add_dependencies(tests validation)
