#include "format/bytes.hpp"

#include <algorithm>
#include <utility>

namespace pawl::replay {

void ByteWriter::word(std::uint64_t value, int width) {
  for (int place = 0; place < width; ++place) {
    bytes_.push_back(static_cast<std::uint8_t>(value >> (8 * place)));
  }
}

void ByteWriter::number(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) {
    bytes_.push_back(static_cast<std::uint8_t>(value | 0x80));
  }
  bytes_.push_back(static_cast<std::uint8_t>(value));
}

void ByteWriter::signed_number(std::int64_t value) {
  number(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
}

void ByteWriter::raw(ByteView bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

void ByteWriter::blob(ByteView bytes) {
  number(bytes.size());
  raw(bytes);
}

void ByteWriter::text(std::string_view text) {
  number(text.size());
  bytes_.insert(bytes_.end(), text.begin(), text.end());
}

Bytes ByteWriter::take() { return std::exchange(bytes_, {}); }

std::uint64_t ByteReader::word(int width) {
  std::uint64_t value = 0;
  int shift = 0;
  for (const std::uint64_t byte : raw(static_cast<std::size_t>(width))) {
    value |= byte << shift;
    shift += 8;
  }
  return value;
}

std::uint64_t ByteReader::number() {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const std::uint64_t byte = raw(1).front();
    if (shift == 63 && byte > 1) {
      break;
    }
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) {
      return value;
    }
  }
  throw Malformed("a number is too long");
}

std::int64_t ByteReader::signed_number() {
  const std::uint64_t zigzag = number();
  return static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
}

ByteView ByteReader::raw(std::size_t size) {
  if (size > rest_.size()) {
    throw Malformed("a chunk's content ends too soon");
  }
  const ByteView bytes = rest_.first(size);
  rest_ = rest_.subspan(size);
  return bytes;
}

ByteView ByteReader::blob() { return raw(number_up_to(rest_.size())); }

std::string ByteReader::text() {
  const ByteView bytes = blob();
  return {bytes.begin(), bytes.end()};
}

std::size_t ByteReader::count(std::size_t limit) { return number_up_to(std::min(limit, rest_.size())); }

}  // namespace pawl::replay
