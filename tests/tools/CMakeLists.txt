pawl_sources(sources .)
if(PAWL_VIEWER)
  list(FILTER sources EXCLUDE REGEX "no_viewer_test")
else()
  # The tests that need the viewer: viewer_test.cpp, and all in screens/.
  list(FILTER sources EXCLUDE REGEX "(^|/)(viewer_test|screens/)")
endif()
pawl_test(tools tools ${sources})
target_link_libraries(tools_tests PRIVATE pawl::app pawl::net pawl::replay pawl::scene pawl_arena pawl_bench)
target_compile_definitions(tools_tests PRIVATE
  PAWL_PROGRAM="$<TARGET_FILE:pawl>"
  PAWL_OWN_LOOP="$<TARGET_FILE:own_loop>"
  PAWL_SCENES="${PROJECT_SOURCE_DIR}/scenes")
add_dependencies(tools_tests pawl own_loop)
