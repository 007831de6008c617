// A frame's players. Only those that have changed are written.
#pragma once

#include <vector>

#include "format/bytes.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::replay {

class PlayerTrack {
 public:
  void write(ByteWriter& writer, const std::vector<Player>& players);
  /// `players` must be the list that the last call filled in. Throws Malformed.
  static void read(ByteReader& reader, std::vector<Player>& players);

 private:
  std::vector<Bytes> written_;
};

}  // namespace pawl::replay
