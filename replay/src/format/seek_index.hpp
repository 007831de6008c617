#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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

  /// A keyframe that does not follow from the state before it, `after`. These are never thinned out.
  struct Resumption {
    TickNumber after = 0;
    Entry keyframe{};
  };

  /// For entries, and for resumptions.
  static constexpr std::size_t capacity = 4096;

  /// In order of tick.
  void add(Entry entry);
  /// Forgets the states from this one on, so that the next entry is a resumption. Returns the last state that is left.
  std::optional<TickNumber> supersede(TickNumber tick);

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] Entry first() const { return entries_.front(); }
  [[nodiscard]] const std::vector<Resumption>& resumptions() const { return resumptions_; }
  /// Gives the first entry if all are later. No resumption lies between it and the tick.
  [[nodiscard]] Entry at_or_before(TickNumber tick) const;

  [[nodiscard]] Bytes encode() const;
  /// Throws Malformed. The result is not empty.
  static SeekIndex decode(ByteView payload);

 private:
  std::vector<Entry> entries_;
  std::vector<Resumption> resumptions_;
  /// Set from `supersede` until the next entry.
  std::optional<TickNumber> broken_after_;
  std::uint64_t offered_ = 0;
  std::uint64_t stride_ = 1;
};

}  // namespace pawl::replay
