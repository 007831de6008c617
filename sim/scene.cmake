find_package(PkgConfig REQUIRED)
pkg_check_modules(pawl_toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(pawl_obj REQUIRED IMPORTED_TARGET tinyobjloader)

pawl_library(scene
  src/scene/document.cpp
  src/scene/encoding.cpp
  src/scene/mesh_builder.cpp
  src/scene/mesh_file.cpp
  src/scene/pieces.cpp
  src/scene/scene.cpp
  src/scene/shapes.cpp
  src/scene/table.cpp
  src/scene/values.cpp
  src/scene/wording.cpp
  src/scene/world_builder.cpp)
target_link_libraries(pawl_scene PUBLIC pawl::sim PRIVATE PkgConfig::pawl_toml PkgConfig::pawl_obj)
