find_package(PkgConfig REQUIRED)
pkg_check_modules(pawl_zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(pawl_xxhash REQUIRED IMPORTED_TARGET libxxhash)

pawl_sources(sources src)
pawl_library(replay ${sources})
target_link_libraries(pawl_replay PUBLIC pawl::sim PRIVATE PkgConfig::pawl_zstd PkgConfig::pawl_xxhash)
# Recordings may pass 2 GiB on 32-bit systems too.
target_compile_definitions(pawl_replay PRIVATE _FILE_OFFSET_BITS=64)
