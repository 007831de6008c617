file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/sample_worlds[.]cpp$")
pawl_test(sim sim ${sources})
target_link_libraries(sim_tests PRIVATE samples)
target_compile_definitions(sim_tests PRIVATE
  CMAKE_PROGRAM="${CMAKE_COMMAND}" COMPILER="${CMAKE_CXX_COMPILER}" OBJDUMP="${CMAKE_OBJDUMP}"
  GUARD_SCRIPT="${PROJECT_SOURCE_DIR}/cmake/no_floating_point.cmake")

# A topic's folder holds its tests, of both the library and its scene keys.
foreach(topic IN ITEMS allocation breaking characters joints mechanisms platforms projectiles senses water)
  file(GLOB sources CONFIGURE_DEPENDS ${topic}/*.cpp)
  pawl_test(${topic} sim ${sources})
  target_link_libraries(${topic}_tests PRIVATE pawl::scene samples)
  target_compile_definitions(${topic}_tests PRIVATE PAWL_SCENES="${PROJECT_SOURCE_DIR}/scenes")
endforeach()
