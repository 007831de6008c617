pawl_test(tools tools
  arena_test.cpp
  commands_test.cpp
  escape_test.cpp
  keys_test.cpp
  match_test.cpp
  mechanism_test.cpp
  ode_test.cpp
  orders_test.cpp
  program.cpp)
if(PAWL_VIEWER)
  target_sources(tools_tests PRIVATE viewer_test.cpp)
else()
  target_sources(tools_tests PRIVATE no_viewer_test.cpp)
endif()
target_link_libraries(tools_tests PRIVATE pawl::app pawl::net pawl::replay pawl::scene pawl_arena pawl_bench)
target_compile_definitions(tools_tests PRIVATE
  PAWL_PROGRAM="$<TARGET_FILE:pawl>"
  PAWL_OWN_LOOP="$<TARGET_FILE:own_loop>"
  PAWL_SCENES="${PROJECT_SOURCE_DIR}/scenes")
add_dependencies(tools_tests pawl own_loop)
