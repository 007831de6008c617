# How every Pawl target is set up.

function(pawl_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wcast-qual
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    $<$<BOOL:${PAWL_WARNINGS_AS_ERRORS}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # They fire falsely on `"text" + std::string` (GCC bug 105329), and on moving a std::variant.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # They fire falsely on a function that takes a temporary and returns a span, and on moving a std::variant.
    target_compile_options(${target} PRIVATE -Wno-dangling-reference -Wno-maybe-uninitialized)
  endif()
endfunction()

# pawl_library(NAME SOURCE...) makes pawl::NAME from the current folder's include/ and src/.
function(pawl_library name)
  add_library(pawl_${name} STATIC ${ARGN})
  add_library(pawl::${name} ALIAS pawl_${name})
  target_include_directories(pawl_${name}
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/src")
  pawl_compile_options(pawl_${name})
endfunction()
