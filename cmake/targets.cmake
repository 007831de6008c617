# How every Pawl target is set up.

# pawl_sources(VARIABLE FOLDER...) lists the sources in those folders and below.
function(pawl_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# A target is compiled as one unit, so that its headers are parsed once and its templates made once.
# pawl_unit(NAME FOLDER...) sets those folders of src/ apart as another, so that a large target can use many cores.
function(pawl_unit name)
  list(TRANSFORM ARGN PREPEND src/)
  pawl_sources(sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

function(pawl_unite_the_rest target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source IN LISTS sources)
    get_source_file_property(unit "${source}" UNITY_GROUP)
    if(NOT unit)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP main)
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

function(pawl_compile_options target)
  if(PAWL_UNITY)
    # Later, when the target has all of its sources.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL pawl_unite_the_rest ${target})")
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wcast-qual
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    $<$<BOOL:${PAWL_WARNINGS_AS_ERRORS}>:-Werror>)
  # This pass can miss that a function reads its argument, and then drops the caller's stores. See docs/portability.md.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-modref>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # They fire falsely on `"text" + std::string` (GCC bug 105329), and on moving a std::variant.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # They fire falsely on a function that takes a temporary and returns a span, and on moving a std::variant.
    target_compile_options(${target} PRIVATE -Wno-dangling-reference -Wno-maybe-uninitialized)
  endif()
endfunction()

# pawl_library(NAME SOURCE...) makes pawl::NAME from the current folder's include/ and src/.
# It reaches the few private headers of another folder that it needs by their whole paths.
function(pawl_library name)
  add_library(pawl_${name} STATIC ${ARGN})
  add_library(pawl::${name} ALIAS pawl_${name})
  target_include_directories(pawl_${name}
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}")
  pawl_compile_options(pawl_${name})
endfunction()

# pawl_link_modules(TARGET MODULE...) links libraries that pkg-config finds. List each in pawl-config.cmake.in too.
function(pawl_link_modules target)
  find_package(PkgConfig REQUIRED)
  foreach(module IN LISTS ARGN)
    pkg_check_modules(pawl_${module} REQUIRED IMPORTED_TARGET GLOBAL ${module})
    target_link_libraries(${target} PRIVATE PkgConfig::pawl_${module})
  endforeach()
endfunction()
