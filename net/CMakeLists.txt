find_package(Threads REQUIRED)

file(GLOB_RECURSE match_sources CONFIGURE_DEPENDS src/match/*.cpp)
file(GLOB_RECURSE net_sources CONFIGURE_DEPENDS src/*.cpp)
list(REMOVE_ITEM net_sources ${match_sources})

pawl_library(net ${net_sources})
target_link_libraries(pawl_net PUBLIC pawl::sim)
pawl_link_modules(pawl_net libenet libsodium libzstd)

pawl_library(match ${match_sources})
target_link_libraries(pawl_match PUBLIC pawl::net PRIVATE pawl::replay Threads::Threads)
