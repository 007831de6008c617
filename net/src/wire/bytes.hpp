// The numbers and byte strings that messages are made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "pawl/sim/basics.hpp"

namespace pawl::net {

/// Seven bits to a byte, lowest first (LEB128).
inline void put_number(Bytes& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) {
    out.push_back(static_cast<std::uint8_t>(value | 0x80));
  }
  out.push_back(static_cast<std::uint8_t>(value));
}

/// The sign goes in the lowest bit, so that small values of either sign are short.
inline void put_signed(Bytes& out, std::int64_t value) {
  put_number(out, (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63));
}

inline void put_word(Bytes& out, std::uint64_t value) {
  for (int shift = 0; shift < 64; shift += 8) {
    out.push_back(static_cast<std::uint8_t>(value >> shift));
  }
}

/// A length, then the bytes or characters.
template <class Range>
void put_string(Bytes& out, const Range& range) {
  put_number(out, range.size());
  for (const auto element : range) {
    out.push_back(static_cast<std::uint8_t>(element));
  }
}

/// Every read states its bound. After the first failure all reads give zero, so a caller checks `ok` once.
class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  void require(bool condition) {
    if (!condition) {
      ok_ = false;
      rest_ = {};
    }
  }

  ByteView take(std::size_t count) {
    require(count <= rest_.size());
    const ByteView taken = rest_.first(ok_ ? count : 0);
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  ByteView take_rest() { return take(rest_.size()); }

  std::uint8_t byte() {
    const ByteView taken = take(1);
    return taken.empty() ? 0 : taken.front();
  }

  template <class Unsigned>
  Unsigned number(Unsigned largest) {
    std::uint64_t value = 0;
    std::uint8_t part = 0x80;
    for (int shift = 0; shift < 63 && part >= 0x80; shift += 7) {
      part = byte();
      value |= std::uint64_t{part & 0x7fU} << shift;
    }
    require(part < 0x80 && value <= static_cast<std::uint64_t>(largest));
    return static_cast<Unsigned>(ok_ ? value : 0);
  }

  bool flag() { return number(1U) != 0; }

  std::int64_t signed_number(std::int64_t largest_magnitude) {
    const std::uint64_t value = number(static_cast<std::uint64_t>(largest_magnitude) * 2);
    return static_cast<std::int64_t>((value >> 1) ^ (0 - (value & 1)));
  }

  std::uint64_t word() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 8) {
      value |= std::uint64_t{byte()} << shift;
    }
    return value;
  }

  template <class Container>
  Container string(std::size_t longest) {
    const ByteView taken = take(number(longest));
    return Container(taken.begin(), taken.end());
  }

 private:
  ByteView rest_;
  bool ok_ = true;
};

}  // namespace pawl::net
