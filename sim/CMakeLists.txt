pawl_library(sim
  src/collision/box_box.cpp
  src/collision/box_segment.cpp
  src/collision/cast.cpp
  src/collision/clipping.cpp
  src/collision/collide.cpp
  src/collision/convex_pair.cpp
  src/collision/feature.cpp
  src/collision/flat_tree.cpp
  src/collision/grid_box.cpp
  src/collision/pair_cache.cpp
  src/collision/resting_tree.cpp
  src/collision/search.cpp
  src/collision/segment_segment.cpp
  src/collision/separation.cpp
  src/collision/simplex.cpp
  src/dynamics/anchors.cpp
  src/dynamics/approach.cpp
  src/dynamics/contact.cpp
  src/dynamics/contact_update.cpp
  src/dynamics/free_rotation.cpp
  src/dynamics/hits.cpp
  src/dynamics/islands.cpp
  src/dynamics/properties.cpp
  src/dynamics/seams.cpp
  src/geometry/convex_hull.cpp
  src/geometry/core.cpp
  src/geometry/geometry.cpp
  src/geometry/growing_hull.cpp
  src/geometry/outline.cpp
  src/geometry/solid.cpp
  src/geometry/surfaces.cpp
  src/match/difference.cpp
  src/match/frame.cpp
  src/match/simulation.cpp
  src/numbers/fixed.cpp
  src/numbers/random.cpp
  src/numbers/scaled.cpp
  src/numbers/trigonometry.cpp
  src/numbers/vector.cpp
  src/numbers/wide.cpp
  src/solver/bounces.cpp
  src/solver/colouring.cpp
  src/solver/contact_solver.cpp
  src/solver/execution.cpp
  src/solver/rows.cpp
  src/solver/scalar_kernel.cpp
  src/solver/vector_kernels.cpp
  src/state/basics.cpp
  src/state/columns.cpp
  src/state/fields.cpp
  src/state/hashing.cpp
  src/state/packing.cpp
  src/state/snapshot_format.cpp
  src/step/find_contacts.cpp
  src/step/integrate.cpp
  src/step/pair_hits.cpp
  src/step/participants.cpp
  src/step/reports.cpp
  src/step/sensors.cpp
  src/step/sleep.cpp
  src/step/step.cpp
  src/step/sweeps.cpp
  src/world/body_access.cpp
  src/world/field_lists.cpp
  src/world/impulses.cpp
  src/world/queries.cpp
  src/world/residence.cpp
  src/world/schedule.cpp
  src/world/snapshot.cpp
  src/world/state.cpp
  src/world/world.cpp)
set_source_files_properties(src/state/basics.cpp PROPERTIES COMPILE_DEFINITIONS PAWL_VERSION="${PROJECT_VERSION}")

find_path(PAWL_CEREAL_INCLUDE cereal/cereal.hpp REQUIRED)
find_path(PAWL_XXHASH_INCLUDE xxhash.h REQUIRED)
find_path(PAWL_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
target_include_directories(pawl_sim SYSTEM PRIVATE ${PAWL_CEREAL_INCLUDE} ${PAWL_XXHASH_INCLUDE} ${PAWL_HIGHWAY_INCLUDE})

if(CMAKE_CROSSCOMPILING AND PAWL_SIM_ONLY)
  # Choosing a kernel at run time needs Highway's library. Without it, the compiler's own target decides.
  target_compile_definitions(pawl_sim PRIVATE HWY_COMPILE_ONLY_STATIC)
else()
  find_library(PAWL_HIGHWAY_LIBRARY hwy REQUIRED)
  target_link_libraries(pawl_sim PRIVATE ${PAWL_HIGHWAY_LIBRARY})
endif()

if(NOT PAWL_SIM_ONLY)
  include(scene.cmake)
endif()

add_custom_command(TARGET pawl_sim POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DEXCEPT=/scene[./]"
    "-DLIBRARY=$<TARGET_FILE:pawl_sim>" "-DOBJDUMP=${CMAKE_OBJDUMP}"
    -P "${PROJECT_SOURCE_DIR}/cmake/no_floating_point.cmake")
