// Each fault that fuzzing, or the reading that went with it, has found.
#include <gtest/gtest.h>

#include "motion/markers.hpp"
#include "protocol/client.hpp"
#include "protocol/host.hpp"
#include "wire/snapshot.hpp"

namespace pawl::fuzz {
namespace {

// A match that believed otherwise went on to read the state that it lacked.
TEST(FuzzFind, AClientHasNoStateOnceItsSnapshotIsRejected) {
  const net::PublicKey key{};
  net::Host host({}, key, {.compressed = net::compress_snapshot(Bytes{1})});
  net::Client client(key, {}, true);
  for (int round = 0; round < 20 && !client.take_snapshot(); ++round) {
    for (const Bytes& bytes : client.update({})) {
      host.receive({}, {net::own_peer, key}, bytes);
    }
    for (const net::Datagram& datagram : host.update({})) {
      client.receive({}, datagram.bytes);
    }
  }
  ASSERT_TRUE(client.has_state());
  client.reject({});
  EXPECT_FALSE(client.has_state());
}

// A million markers that all named one item of 200 MiB would have fitted in a few kilobytes of a recording.
TEST(FuzzFind, AMarkerTakesNoMoreOfAnItemsNameThanABodyCanHave) {
  Frame frame;
  frame.items.push_back({.name = std::string(100'000, 'x')});
  const std::vector<replay::StoredMarker> markers{{.shown = true}};
  EXPECT_EQ(replay::restore_markers(markers, frame).at(0).name, std::string(255, 'x'));
}

}  // namespace
}  // namespace pawl::fuzz
