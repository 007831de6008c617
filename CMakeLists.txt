cmake_minimum_required(VERSION 3.25)
project(pawl VERSION 0.1.0 LANGUAGES CXX)

# Every compiler release finds new things to warn of, and that must not stop a newcomer's first build.
set(known_clean OFF)
if(PROJECT_IS_TOP_LEVEL AND "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 19)[.]")
  set(known_clean ON)
endif()

option(PAWL_VIEWER "Build the Vulkan viewer" ON)
option(PAWL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PAWL_WARNINGS_AS_ERRORS "Fail the build on a warning" ${known_clean})
option(PAWL_SIM_ONLY "Build only pawl::sim and its golden tests" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

include(cmake/targets.cmake)

add_subdirectory(sim)
if(NOT PAWL_SIM_ONLY)
  add_subdirectory(replay)
  add_subdirectory(net)
  if(PAWL_VIEWER)
    add_subdirectory(render)
  endif()
  add_subdirectory(tools)
endif()

if(PAWL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
