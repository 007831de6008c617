find_package(PkgConfig REQUIRED)
pkg_check_modules(PAWL_ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(PAWL_NET_ZSTD REQUIRED IMPORTED_TARGET libzstd)

pawl_library(net
  src/protocol/client.cpp
  src/protocol/ending.cpp
  src/protocol/host.cpp
  src/protocol/host_members.cpp
  src/protocol/link.cpp
  src/protocol/member.cpp
  src/protocol/pace.cpp
  src/protocol/seat_inputs.cpp
  src/protocol/timing.cpp
  src/transport/address.cpp
  src/transport/enet.cpp
  src/transport/faulty_network.cpp
  src/wire/messages.cpp
  src/wire/pieces.cpp
  src/wire/records.cpp
  src/wire/snapshot.cpp)
target_link_libraries(pawl_net PUBLIC pawl::sim PRIVATE PkgConfig::PAWL_ENET PkgConfig::PAWL_NET_ZSTD)

pawl_library(match
  src/match/confirmed.cpp
  src/match/match.cpp
  src/match/playout.cpp
  src/match/session.cpp)
target_link_libraries(pawl_match PUBLIC pawl::net PRIVATE pawl::replay)
