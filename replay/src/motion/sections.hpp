// A motion chunk is a run of numbered sections, so that frames can gain content that older builds skip.
// In a section that is left out, as an older build leaves out the later ones, nothing changes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace pawl::replay {

/// These values are part of the format.
enum class Section : std::uint8_t {
  looks,
  items,
  movers,
  poses,
  players,
  text,
  new_looks,
  lights,
  waters,
  diagram,
  effects,
  zones,
  sight_cones,
  markers,
  daylight,
};

inline constexpr std::size_t section_count = 15;

/// One writer or reader for each section.
template <class Stream>
struct Sections {
  std::array<Stream, section_count> streams{};

  Stream& operator[](Section section) { return streams[static_cast<std::size_t>(section)]; }
};

/// In one frame, for items and for effects; also for the looks of one chunk.
inline constexpr std::size_t max_items = std::size_t{1} << 21;
/// For players, and for lines of text.
inline constexpr std::size_t max_lines = 4096;

}  // namespace pawl::replay
