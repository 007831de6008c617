pawl_test(replay replay damage_test.cpp edit_test.cpp motion_test.cpp playback_test.cpp recorder_test.cpp
  restart_test.cpp sample_match.cpp)
target_link_libraries(replay_tests PRIVATE pawl::replay)
target_compile_definitions(replay_tests PRIVATE PAWL_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
