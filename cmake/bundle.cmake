# Runs at install time, and copies the packages' libraries that strand loads. conda-forge's libraries
# look for each other beside themselves, so they need no patching. The C library stays the system's.

cmake_policy(VERSION 3.25...4.3)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)

# Copies what ROOTS need from the environment `from`, and the libraries OPENED at run time.
function(bundle from to)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "ROOTS;OPENED")
  list(TRANSFORM given_OPENED PREPEND ${from}/lib/)
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${given_ROOTS} ${given_OPENED} DIRECTORIES ${from}/lib
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util|strand)\\.so"
    RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX twice)
  set(names ${twice_FILENAMES})
  foreach(path ${needed} ${given_OPENED})
    cmake_path(GET path FILENAME name)
    list(APPEND names ${name})
  endforeach()
  foreach(name ${names})
    file(REAL_PATH ${from}/lib/${name} real)
    file(INSTALL ${real} DESTINATION ${CMAKE_INSTALL_PREFIX}/${to} RENAME ${name} MESSAGE_NEVER
      USE_SOURCE_PERMISSIONS)
  endforeach()
endfunction()

bundle(${packages} lib/strand ROOTS ${library})
if(program)
  # The GL dispatchers find the system's driver. X11, Wayland and PulseAudio come from the system.
  bundle(${packages} lib/strand ROOTS ${program} OPENED libEGL.so.1 libGL.so.1)
  # A software renderer, for a machine without a driver.
  if(EXISTS ${tools}/lib/libEGL_mesa.so.0)
    bundle(${tools} share/strand/tools/lib OPENED libEGL_mesa.so.0)
  endif()
endif()

# Names the licence of each package that a library was taken from.
set(notice "The libraries and the vehicle data installed with strand come from these conda-forge\n")
string(APPEND notice "packages, and stay under their own licences. conda-forge has their sources.\n\n")
set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
file(GLOB copied ${prefix}/lib/strand/* ${prefix}/share/strand/tools/lib/* ${prefix}/share/strand/fonts/*)
list(TRANSFORM copied REPLACE ".*/" "")
list(TRANSFORM copied REPLACE "\\+" "[+]")
list(JOIN copied "|" any_copied)
file(GLOB records ${packages}/conda-meta/*.json ${tools}/conda-meta/*.json)
foreach(record ${records})
  file(STRINGS ${record} found REGEX "\"(lib|fonts)/(${any_copied})\"" LIMIT_COUNT 1)
  if(found)
    file(STRINGS ${record} licence REGEX "\"license\":" LIMIT_COUNT 1)
    string(REGEX REPLACE ".*: \"(.*)\".*" "\\1" licence "${licence}")
    cmake_path(GET record STEM LAST_ONLY package)
    list(APPEND lines "${package}: ${licence}\n")
  endif()
endforeach()
list(REMOVE_DUPLICATES lines)
file(WRITE ${prefix}/share/doc/strand/BUNDLED.txt "${notice}" ${lines})
