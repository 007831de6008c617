// The encodings that every chunk is made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "pawl/sim/basics.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::replay {

/// Bytes break the format. Whoever knows the file and the place turns this into a CheckError.
class Malformed : public Error {
 public:
  using Error::Error;
};

class ByteWriter {
 public:
  /// Little-endian.
  void word(std::uint64_t value, int width);
  /// LEB128.
  void number(std::uint64_t value);
  /// Zigzag, then LEB128.
  void signed_number(std::int64_t value);
  void raw(ByteView bytes);
  /// The length, then the bytes.
  void blob(ByteView bytes);
  void text(std::string_view text);

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }
  Bytes take();

 private:
  Bytes bytes_;
};

/// The counterpart of ByteWriter. Throws Malformed.
class ByteReader {
 public:
  ByteReader() = default;
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  std::uint64_t word(int width);
  std::uint64_t number();
  std::int64_t signed_number();
  ByteView raw(std::size_t size);
  ByteView blob();
  std::string text();
  ByteView rest() { return raw(rest_.size()); }

  template <class Integer>
  Integer number_up_to(Integer limit) {
    const std::uint64_t value = number();
    if (value > static_cast<std::uint64_t>(limit)) {
      throw Malformed("a number is out of range");
    }
    return static_cast<Integer>(value);
  }

  /// The length of a list whose elements take at least a byte each.
  std::size_t count(std::size_t limit);

  [[nodiscard]] bool empty() const { return rest_.empty(); }

 private:
  ByteView rest_;
};

}  // namespace pawl::replay
