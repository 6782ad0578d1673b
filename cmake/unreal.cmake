# The part of the Unreal plugin that needs no engine, compiled as the engine would: C++20 without
# exceptions or RTTI, after its macros, and with its warnings as errors.

set(bridge ${PROJECT_SOURCE_DIR}/integrations/unreal/Strand/Source/StrandRuntime/Bridge)
file(GLOB bridge_sources CONFIGURE_DEPENDS ${bridge}/*.cpp)
add_library(unreal_bridge STATIC EXCLUDE_FROM_ALL ${bridge_sources})
target_include_directories(unreal_bridge PUBLIC ${bridge} include)
target_compile_features(unreal_bridge PRIVATE cxx_std_20)
target_compile_options(unreal_bridge PUBLIC -fno-exceptions -fno-rtti
  PRIVATE -O1 -Wundef -Wfloat-conversion -Wpedantic
  "-Dcheck(x)=@" "-Dverify(x)=@" "-Densure(x)=@" "-DTEXT(x)=@" -DPI=@ -Dnear=@ -Dfar=@)

# The engine defines <MODULE>_API for each module, which must not be a macro of strand's.
file(GLOB module_rules CONFIGURE_DEPENDS ${bridge}/../../*/*.Build.cs)
foreach(rules IN LISTS module_rules)
  get_filename_component(module ${rules} NAME_WE)
  string(TOUPPER ${module} module)
  target_compile_definitions(unreal_bridge PRIVATE ${module}_API=@)
endforeach()

add_executable(test_unreal_bridge EXCLUDE_FROM_ALL tests/unreal/test_bridge.cpp)
set_target_properties(test_unreal_bridge PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
target_compile_options(test_unreal_bridge PRIVATE -O1)
target_link_libraries(test_unreal_bridge PRIVATE unreal_bridge test_support strand strand_utilities
  Threads::Threads)
add_dependencies(tests test_unreal_bridge)
add_test(NAME unreal/bridge COMMAND test_unreal_bridge)

add_dependencies(test_unreal_conventions strand_program)
