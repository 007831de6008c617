// A list of numbers from frame to frame. Those that stay or change steadily cost nothing.
#pragma once

#include <vector>

#include "format/bytes.hpp"

namespace pawl::replay {

/// Signed ones are in two's complement.
using Numbers = std::vector<std::uint64_t>;

inline constexpr std::size_t max_series = std::size_t{1} << 22;

class Series {
 public:
  /// Throws InputError beyond `max_series` numbers.
  void write(ByteWriter& writer, Numbers numbers);
  /// Whether the numbers changed. Throws Malformed.
  bool read(ByteReader& reader);

  [[nodiscard]] const Numbers& numbers() const { return latest_; }

 private:
  [[nodiscard]] Numbers predict(std::size_t count) const;

  Numbers latest_;
  /// Empty unless the last frame changed the numbers.
  Numbers earlier_;
};

}  // namespace pawl::replay
