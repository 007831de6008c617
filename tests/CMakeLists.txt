find_package(GTest REQUIRED)
include(GoogleTest)

# pawl_test(NAME FOLDER SOURCE...) makes NAME_tests, which may include FOLDER's private headers.
function(pawl_test name folder)
  add_executable(${name}_tests ${ARGN})
  target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/${folder}/src")
  target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main)
  pawl_compile_options(${name}_tests)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

foreach(folder sim scene replay net render tools)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt" AND (PAWL_VIEWER OR NOT folder STREQUAL "render"))
    add_subdirectory(${folder})
  endif()
endforeach()
