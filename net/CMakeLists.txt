find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(PAWL_ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(PAWL_SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(PAWL_NET_ZSTD REQUIRED IMPORTED_TARGET libzstd)

file(GLOB_RECURSE match_sources CONFIGURE_DEPENDS src/match/*.cpp)
file(GLOB_RECURSE net_sources CONFIGURE_DEPENDS src/*.cpp)
list(REMOVE_ITEM net_sources ${match_sources})

pawl_library(net ${net_sources})
target_link_libraries(pawl_net
  PUBLIC pawl::sim
  PRIVATE PkgConfig::PAWL_ENET PkgConfig::PAWL_SODIUM PkgConfig::PAWL_NET_ZSTD)

pawl_library(match ${match_sources})
target_link_libraries(pawl_match PUBLIC pawl::net PRIVATE pawl::replay Threads::Threads)
