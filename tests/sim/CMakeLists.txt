# These use no floating point and no 128-bit type, so they also run on every cross target.
pawl_test(golden sim golden_test.cpp sample_worlds.cpp)
target_link_libraries(golden_tests PRIVATE pawl::sim)

if(NOT PAWL_SIM_ONLY)
  pawl_test(sim sim
    body_options_test.cpp
    broad_phase_test.cpp
    collision_test.cpp
    contacts_test.cpp
    fast_bodies_test.cpp
    fields_test.cpp
    floating_point_guard_test.cpp
    levels_test.cpp
    motion_test.cpp
    numbers_test.cpp
    oracle.cpp
    sample_worlds.cpp
    shapes_test.cpp
    simulation_test.cpp
    sleep_test.cpp
    state_test.cpp
    world_test.cpp)
  target_link_libraries(sim_tests PRIVATE pawl::sim)
  target_compile_definitions(sim_tests PRIVATE
    CMAKE_PROGRAM="${CMAKE_COMMAND}" COMPILER="${CMAKE_CXX_COMPILER}" OBJDUMP="${CMAKE_OBJDUMP}"
    GUARD_SCRIPT="${PROJECT_SOURCE_DIR}/cmake/no_floating_point.cmake")

  # A topic's folder holds its tests, of both the library and its scene keys.
  foreach(topic IN ITEMS breaking characters joints mechanisms platforms projectiles water)
    file(GLOB sources CONFIGURE_DEPENDS ${topic}/*.cpp)
    if(sources)
      file(GLOB sample samples/${topic}.cpp)
      pawl_test(${topic} sim ${sources} ${sample})
      target_link_libraries(${topic}_tests PRIVATE pawl::scene)
      target_compile_definitions(${topic}_tests PRIVATE PAWL_SCENES="${PROJECT_SOURCE_DIR}/scenes")
    endif()
  endforeach()
endif()
