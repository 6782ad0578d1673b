# libstrand, and the `share` folder in which it finds its data.

find_package(Threads REQUIRED)
find_package(assimp CONFIG REQUIRED)
pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET json-c lua libpng libtiff-4)
find_library(CHRONO_LIBRARY Chrono_core REQUIRED)
find_path(CHRONO_INCLUDE chrono/physics/ChSystem.h REQUIRED)
find_path(EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3 REQUIRED)
cmake_path(GET CHRONO_INCLUDE PARENT_PATH STRAND_PACKAGES)

add_library(strand_chrono INTERFACE)
target_include_directories(strand_chrono SYSTEM INTERFACE
  ${CHRONO_INCLUDE} ${CHRONO_INCLUDE}/chrono/collision/bullet ${EIGEN_INCLUDE})
# Under ASan Eigen would otherwise allocate in another way than the packaged Chrono does.
target_compile_definitions(strand_chrono INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:EIGEN_MALLOC_ALREADY_ALIGNED=1>)
target_link_libraries(strand_chrono INTERFACE ${CHRONO_LIBRARY})

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
add_library(strand_objects OBJECT ${library_sources})
target_include_directories(strand_objects PUBLIC include src)
target_compile_definitions(strand_objects PRIVATE
  STRAND_BUILDING_LIBRARY STRAND_VERSION="${PROJECT_VERSION}" $<$<COMPILE_LANGUAGE:CXX>:NDEBUG>)
target_link_libraries(strand_objects PUBLIC
  strand_chrono PkgConfig::FORMATS assimp::assimp Threads::Threads m ${CMAKE_DL_LIBS})

add_library(strand SHARED)
target_link_libraries(strand PRIVATE strand_objects)
target_include_directories(strand PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_options(strand PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:--no-undefined)
set_target_properties(strand PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

# The utilities again, for programs that use them beside the public API.
add_library(strand_utilities STATIC
  $<FILTER:$<TARGET_OBJECTS:strand_objects>,INCLUDE,/src/\(base|mesh\)/>)
set_target_properties(strand_utilities PROPERTIES LINKER_LANGUAGE C)
target_include_directories(strand_utilities INTERFACE include src)
target_link_libraries(strand_utilities INTERFACE m)

# The build folder is laid out like an installed tree, so no path is compiled in.
function(strand_share target name)
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share/strand)
  file(CREATE_LINK ${target} ${CMAKE_BINARY_DIR}/share/${name} SYMBOLIC)
endfunction()
strand_share(${STRAND_PACKAGES}/share/chrono chrono)
strand_share(${STRAND_PACKAGES}/fonts strand/fonts)
strand_share(${PROJECT_SOURCE_DIR}/scenarios strand/scenarios)
strand_share(${PROJECT_SOURCE_DIR}/app/shaders strand/shaders)
if(STRAND_TOOLS)
  strand_share(${STRAND_TOOLS} strand/tools)
endif()
