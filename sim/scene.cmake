find_package(PkgConfig REQUIRED)
pkg_check_modules(pawl_toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(pawl_obj REQUIRED IMPORTED_TARGET tinyobjloader)
find_path(PAWL_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" src/scene/*.cpp)
pawl_library(scene ${sources})
target_link_libraries(pawl_scene PUBLIC pawl::sim PRIVATE PkgConfig::pawl_toml PkgConfig::pawl_obj)
target_include_directories(pawl_scene SYSTEM PRIVATE ${PAWL_STB_INCLUDE})
