option(PAWL_VERSUS "Add pawl_versus, a benchmark beside other engines, which needs Bullet" OFF)

# Parts of the program that have no public header.
function(pawl_private_library name)
  add_library(pawl_${name} STATIC ${ARGN})
  target_include_directories(pawl_${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>")
  target_link_libraries(pawl_${name} PUBLIC pawl::sim)
  pawl_compile_options(pawl_${name})
endfunction()

pawl_sources(sources src/arena)
pawl_private_library(arena ${sources})
add_custom_command(TARGET pawl_arena POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/src/arena"
    "-DLIBRARY=$<TARGET_FILE:pawl_arena>" "-DOBJDUMP=${CMAKE_OBJDUMP}"
    -P "${PROJECT_SOURCE_DIR}/cmake/no_floating_point.cmake")
if(PAWL_SIM_ONLY)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

pawl_sources(sources src/bench)
list(FILTER sources EXCLUDE REGEX "/versus/")
pawl_private_library(bench ${sources})
target_link_libraries(pawl_bench PRIVATE pawl::match pawl::replay)

pawl_sources(sources src)
list(FILTER sources EXCLUDE REGEX "^src/(main[.]|arena/|bench/|screens/)")
pawl_library(app ${sources})
target_link_libraries(pawl_app
  PUBLIC pawl::sim
  PRIVATE pawl::scene pawl::match pawl::replay pawl_bench $<BUILD_INTERFACE:CLI11::CLI11> fmt::fmt Threads::Threads)
pawl_unit(screens screens)
if(PAWL_VIEWER)
  pawl_sources(sources src/screens)
  list(REMOVE_ITEM sources src/screens/absent.cpp)
  target_sources(pawl_app PRIVATE ${sources})
  target_link_libraries(pawl_app PRIVATE pawl::render $<BUILD_INTERFACE:pawl_render_internals>)
else()
  target_sources(pawl_app PRIVATE src/screens/absent.cpp)
endif()

include(shipped_scenes.cmake)
file(GLOB scenes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scenes/*.toml" "${PROJECT_SOURCE_DIR}/scenes/*.mech")
list(PREPEND scenes "${PROJECT_SOURCE_DIR}/scenes/arena.toml")
list(REMOVE_DUPLICATES scenes)
pawl_embed_scenes("${CMAKE_CURRENT_BINARY_DIR}/generated/shipped_scenes.hpp" ${scenes})

add_executable(pawl src/main.cpp)
target_include_directories(pawl SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(pawl PRIVATE pawl::app pawl_arena)
pawl_compile_options(pawl)

if(PAWL_VERSUS)
  add_subdirectory(src/bench/versus)
endif()
