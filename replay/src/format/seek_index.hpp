#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pawl/sim/basics.hpp"

namespace pawl::replay {

/// Where keyframes lie in a file. When full it keeps every second one, so a match of any length fits.
class SeekIndex {
 public:
  struct Entry {
    TickNumber tick = 0;
    std::uint64_t offset = 0;
  };

  static constexpr std::size_t capacity = 4096;

  /// In order of tick.
  void add(Entry entry);

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] Entry first() const { return entries_.front(); }
  /// Gives the first entry if all are later.
  [[nodiscard]] Entry at_or_before(TickNumber tick) const;

  [[nodiscard]] Bytes encode() const;
  /// Throws Malformed. The result is not empty.
  static SeekIndex decode(ByteView payload);

 private:
  std::vector<Entry> entries_;
  std::uint64_t offered_ = 0;
  std::uint64_t stride_ = 1;
};

}  // namespace pawl::replay
