# pawl_versus times the benchmark's scenes on Pawl, on Bullet and, if it is found, on Jolt.
find_package(Bullet MODULE REQUIRED)
# `./dev bench` installs it in the build folder.
find_package(Jolt CONFIG QUIET PATHS "${PROJECT_BINARY_DIR}/jolt")

add_executable(pawl_versus EXCLUDE_FROM_ALL bullet.cpp compare.cpp engine.cpp main.cpp)
target_include_directories(pawl_versus SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(pawl_versus PRIVATE pawl_bench fmt::fmt ${BULLET_LIBRARIES})
pawl_compile_options(pawl_versus)

if(Jolt_FOUND)
  # Jolt's package picks the definitions that set its ABI by our build type, but they must be those of its own.
  get_target_property(built_as Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(built_as STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")
  endif()

  # A library of its own, so that Jolt's instruction set reaches no other file.
  add_library(pawl_versus_jolt STATIC EXCLUDE_FROM_ALL jolt.cpp)
  target_link_libraries(pawl_versus_jolt PRIVATE pawl_bench Jolt::Jolt)
  pawl_compile_options(pawl_versus_jolt)
  # Jolt is built so, and a class that derives from one of its own must be too.
  target_compile_options(pawl_versus_jolt PRIVATE -fno-rtti)
  target_link_libraries(pawl_versus PRIVATE pawl_versus_jolt)
  target_compile_definitions(pawl_versus PRIVATE PAWL_HAS_JOLT)
endif()
