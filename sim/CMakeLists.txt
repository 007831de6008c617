pawl_library(sim src/state/basics.cpp)
target_compile_definitions(pawl_sim PRIVATE PAWL_VERSION="${PROJECT_VERSION}")

if(NOT PAWL_SIM_ONLY)
  include(scene.cmake OPTIONAL)
endif()
