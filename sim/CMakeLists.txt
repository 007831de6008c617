pawl_sources(sources src)
list(FILTER sources EXCLUDE REGEX "^src/scene/")
pawl_library(sim ${sources})
pawl_unit(shapes numbers geometry collision)
pawl_unit(step dynamics solver joints step threads)
pawl_unit(mechanisms expressions mechanisms)
pawl_unit(matter breaking particles projectiles water)
# A test replaces World::step through the linker, so match/, which calls it, stays apart from world/.
pawl_unit(gameplay characters lights match platforms senses triggers)
# Each of these includes the kernels for itself.
set_source_files_properties(src/solver/scalar_kernel.cpp src/solver/vector_kernels.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(src/state/basics.cpp PROPERTIES COMPILE_DEFINITIONS PAWL_VERSION="${PROJECT_VERSION}")

find_package(Threads REQUIRED)
target_link_libraries(pawl_sim PRIVATE Threads::Threads)

if(PAWL_SIM_ONLY)
  # The matrix builds this many times over, and nearly every unit would parse these again.
  target_precompile_headers(pawl_sim PRIVATE <algorithm> <array> <functional> <map> <memory> <optional> <span>
    <stdexcept> <string> <variant> <vector>)
endif()

if(PAWL_LIBRARY_HEADERS)
  target_include_directories(pawl_sim SYSTEM PRIVATE "${PAWL_LIBRARY_HEADERS}")
  # Choosing a kernel at run time needs Highway's library. Without it, the compiler's own target decides.
  target_compile_definitions(pawl_sim PRIVATE HWY_COMPILE_ONLY_STATIC)
else()
  find_path(PAWL_CEREAL_INCLUDE cereal/cereal.hpp REQUIRED)
  find_path(PAWL_XXHASH_INCLUDE xxhash.h REQUIRED)
  find_path(PAWL_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
  find_library(PAWL_HIGHWAY_LIBRARY hwy REQUIRED)
  target_include_directories(pawl_sim SYSTEM PRIVATE
    ${PAWL_CEREAL_INCLUDE} ${PAWL_XXHASH_INCLUDE} ${PAWL_HIGHWAY_INCLUDE})
  target_link_libraries(pawl_sim PRIVATE
    "$<BUILD_INTERFACE:${PAWL_HIGHWAY_LIBRARY}>" $<INSTALL_INTERFACE:PkgConfig::pawl_libhwy>)
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # It spills AVX registers with aligned moves, to a stack that it does not align for them (GCC bug 54412).
  target_compile_options(pawl_sim PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

include(scene.cmake)

add_custom_command(TARGET pawl_sim POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DEXCEPT=/scene[./]"
    "-DLIBRARY=$<TARGET_FILE:pawl_sim>" "-DOBJDUMP=${CMAKE_OBJDUMP}"
    -P "${PROJECT_SOURCE_DIR}/cmake/no_floating_point.cmake")
