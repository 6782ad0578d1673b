# The strand program. All but its `main` is a library, which the tests link too.

pkg_check_modules(DEVICES REQUIRED IMPORTED_TARGET sdl3 epoxy freetype2 libpng libjpeg json-c)

file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS app/*.c)
list(FILTER program_sources EXCLUDE REGEX "/app/main.c$")
add_library(strand_app STATIC ${program_sources})
target_include_directories(strand_app PUBLIC app)
target_link_libraries(strand_app PUBLIC
  strand strand_utilities PkgConfig::DEVICES Threads::Threads ${CMAKE_DL_LIBS})

add_executable(strand_program app/main.c)
set_target_properties(strand_program PROPERTIES OUTPUT_NAME strand)
target_link_libraries(strand_program PRIVATE strand_app)
