// What a recording holds, from one pass over all of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pawl/replay/recording.hpp"

namespace pawl {

struct RecordingContents {
  /// Players' own text, in order of appearance; at most 1,024. A name comes once for each seat that it held.
  std::vector<std::string> players{};
  /// The last score of each of them.
  std::vector<std::int32_t> scores{};
  /// In the first frame, if there is a motion track.
  std::uint64_t items = 0;
  std::uint64_t keyframes = 0;
  /// The file's size, and what each track takes of it.
  std::uint64_t file_bytes = 0;
  std::uint64_t keyframe_bytes = 0;
  std::uint64_t tick_bytes = 0;
  std::uint64_t hash_bytes = 0;
  std::uint64_t motion_bytes = 0;
};

/// Reads the whole file and checks every checksum, but simulates nothing. Damage is thrown with the first bad tick.
RecordingContents describe(const Recording& recording);

}  // namespace pawl
