// Small encodings that several sections share.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "format/bytes.hpp"
#include "pawl/sim/fixed.hpp"

namespace pawl::replay {

/// To the nearest step of 2^-bits, with fewer than 32 bits.
inline std::int64_t to_steps(Fixed value, int bits) {
  return ((value.raw() >> (Fixed::fraction_bits - bits - 1)) + 1) >> 1;
}

/// Saturates.
inline Fixed from_steps(std::int64_t steps, int bits) {
  const int shift = Fixed::fraction_bits - bits;
  const std::int64_t most = Fixed::max().raw() >> shift;
  return Fixed::from_raw(std::clamp(steps, -most, most) * (std::int64_t{1} << shift));
}

// Differences wrap, so that any value can follow any other.
inline void write_change(ByteWriter& writer, std::uint64_t from, std::uint64_t to) {
  writer.signed_number(static_cast<std::int64_t>(to - from));
}
inline std::uint64_t read_change(ByteReader& reader, std::uint64_t from) {
  return from + static_cast<std::uint64_t>(reader.signed_number());
}

/// Rising places in a list: each is the distance from the one before, the first from -1, and 0 ends them.
class PlaceWriter {
 public:
  explicit PlaceWriter(ByteWriter& writer) : writer_(writer) {}

  void add(std::size_t place) { writer_.number(place + 1 - std::exchange(passed_, place + 1)); }
  void end() { writer_.number(0); }

 private:
  ByteWriter& writer_;
  std::size_t passed_ = 0;
};

/// Rising places in a list, as PlaceWriter stores them.
class PlaceReader {
 public:
  PlaceReader(ByteReader& reader, std::size_t list_size) : reader_(reader), list_size_(list_size) { read_next(); }

  /// Ask for every place, in order.
  bool has(std::size_t place) {
    if (place + 1 != after_next_) {
      return false;
    }
    read_next();
    return true;
  }

 private:
  void read_next() {
    const std::size_t distance = reader_.number_up_to(list_size_ - after_next_);
    after_next_ = distance == 0 ? 0 : after_next_ + distance;
  }

  ByteReader& reader_;
  std::size_t list_size_;
  /// 0 once the places have ended.
  std::size_t after_next_ = 0;
};

inline std::vector<std::size_t> read_places(ByteReader& reader, std::size_t list_size) {
  std::vector<std::size_t> places;
  std::size_t passed = 0;
  while (const std::size_t distance = reader.number_up_to(list_size - passed)) {
    passed += distance;
    places.push_back(passed - 1);
  }
  return places;
}

inline bool read_flag(ByteReader& reader) { return reader.number_up_to(1) == 1; }

/// The flag with which a section starts each frame.
inline bool has_news(ByteReader& section) { return !section.empty() && read_flag(section); }

}  // namespace pawl::replay
