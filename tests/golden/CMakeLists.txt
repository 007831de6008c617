# All of this also runs on every target of the matrix: no floating point, no 128-bit type, no GoogleMock.
file(GLOB samples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/sim/samples/*.cpp")
add_library(samples STATIC "${PROJECT_SOURCE_DIR}/tests/sim/sample_worlds.cpp" ${samples})
target_link_libraries(samples PUBLIC pawl::sim)
pawl_test_options(samples)

pawl_sources(sources .)
add_executable(golden_tests ${sources})
target_include_directories(golden_tests PRIVATE "${PROJECT_SOURCE_DIR}/sim/src")
target_link_libraries(golden_tests PRIVATE samples pawl::scene pawl_arena GTest::gtest)
target_compile_definitions(golden_tests PRIVATE PAWL_ROOT="${PROJECT_SOURCE_DIR}")
pawl_test_options(golden_tests)

if(PAWL_SIM_ONLY)
  # An emulator takes longer to start than most of these take to run.
  add_test(NAME golden COMMAND golden_tests)
else()
  pawl_discover_tests(golden)
endif()
