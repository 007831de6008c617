pawl_sources(sources .)
list(FILTER sources EXCLUDE REGEX "other_physics/")
if(NOT PAWL_INSTALL)
  list(FILTER sources EXCLUDE REGEX "install_test")
endif()
if(PAWL_VIEWER)
  list(FILTER sources EXCLUDE REGEX "no_viewer_test")
else()
  # The tests that need the viewer: viewer_test.cpp, and all in screens/.
  list(FILTER sources EXCLUDE REGEX "(^|/)(viewer_test|screens/)")
endif()
pawl_test(tools tools ${sources})
target_link_libraries(tools_tests PRIVATE pawl::app pawl::net pawl::replay pawl::scene pawl_arena pawl_bench)
if(PAWL_VIEWER)
  target_link_libraries(tools_tests PRIVATE pawl::render pawl_render_internals)
endif()
target_compile_definitions(tools_tests PRIVATE
  PAWL_PROGRAM="$<TARGET_FILE:pawl>"
  PAWL_FALLING_BALL="$<TARGET_FILE:falling_ball>"
  PAWL_OWN_LOOP="$<TARGET_FILE:own_loop>"
  PAWL_SUMO="$<TARGET_FILE:sumo>"
  PAWL_ROOT="${PROJECT_SOURCE_DIR}"
  PAWL_SCENES="${PROJECT_SOURCE_DIR}/scenes")
add_dependencies(tools_tests pawl falling_ball own_loop sumo)
target_compile_definitions(tools_tests PRIVATE
  PAWL_CMAKE="${CMAKE_COMMAND}" PAWL_GENERATOR="${CMAKE_GENERATOR}" PAWL_BUILD="${PROJECT_BINARY_DIR}")
# How install_test.cpp builds a game: with this compiler and these sanitizers, but quickly.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/game_settings.cmake" @ONLY CONTENT [[
set(CMAKE_CXX_COMPILER "@CMAKE_CXX_COMPILER@" CACHE FILEPATH "")
set(CMAKE_CXX_FLAGS "@CMAKE_CXX_FLAGS@ -O0" CACHE STRING "")
]])

# The program as a later release might be: the linker sends these two symbols through other_physics/physics.cpp.
add_executable(pawl_other_physics other_physics/physics.cpp "${PROJECT_SOURCE_DIR}/tools/src/main.cpp")
target_include_directories(pawl_other_physics SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/tools/generated")
target_link_libraries(pawl_other_physics PRIVATE pawl::app pawl_arena)
target_link_options(pawl_other_physics PRIVATE
  LINKER:--wrap=_ZN4pawl16physics_revisionE LINKER:--wrap=_ZN4pawl5World4stepERKNS_9ExecutionE)
pawl_compile_options(pawl_other_physics)
target_compile_definitions(tools_tests PRIVATE PAWL_OTHER_PHYSICS="$<TARGET_FILE:pawl_other_physics>")
target_include_directories(tools_tests PRIVATE "${PROJECT_SOURCE_DIR}/replay/src")
add_dependencies(tools_tests pawl_other_physics)
