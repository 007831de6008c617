find_package(glm REQUIRED)

pawl_sources(sources .)
if(NOT PAWL_SOUND)
  set(sources reports_test.cpp)
endif()
pawl_test(sound render ${sources})
target_link_libraries(sound_tests PRIVATE pawl::sound glm::glm)
