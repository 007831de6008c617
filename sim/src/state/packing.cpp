// Fields as bare little-endian bytes. Lengths take seven bits a byte.
#include <algorithm>

#include "pawl/sim/fields.hpp"
#include "state/number_type.hpp"

namespace pawl::detail {
namespace {

constexpr std::uint8_t more_follows = 0x80;

class Packer final : public Fields {
 public:
  Packer() { bytes.reserve(128); }

  Bytes bytes;

 private:
  std::uint64_t number(NumberType type, std::uint64_t value) override {
    for (unsigned place = 0; place < bytes_of(type); ++place) {
      bytes.push_back(static_cast<std::uint8_t>(value >> (8 * place)));
    }
    return value;
  }

  std::size_t length(std::size_t size, std::size_t /*element_bytes*/) override {
    std::size_t rest = size;
    for (; rest >= more_follows; rest >>= 7) {
      bytes.push_back(static_cast<std::uint8_t>(rest | more_follows));
    }
    bytes.push_back(static_cast<std::uint8_t>(rest));
    return size;
  }
};

class Unpacker final : public Fields {
 public:
  explicit Unpacker(ByteView bytes) : rest_(bytes), elements_left_(bytes.size()) {}

 private:
  std::uint64_t number(NumberType type, std::uint64_t value) override {
    const unsigned size = bytes_of(type);
    if (rest_.size() < size) {
      rest_ = {};
      return value;
    }
    value = 0;
    for (unsigned place = 0; place < size; ++place) {
      value |= std::uint64_t{rest_[place]} << (8 * place);
    }
    rest_ = rest_.subspan(size);
    return value;
  }

  std::size_t length(std::size_t size, std::size_t /*element_bytes*/) override {
    if (rest_.empty()) {
      return size;
    }
    std::uint64_t claimed = 0;
    for (unsigned shift = 0; shift < 35; shift += 7) {
      const std::uint64_t byte = number(NumberType::u8, 0);
      claimed |= (byte % more_follows) << shift;
      if (byte < more_follows) {
        break;
      }
    }
    // Every element takes a byte at least, in all lists together.
    size = static_cast<std::size_t>(std::min<std::uint64_t>({claimed, rest_.size(), elements_left_}));
    elements_left_ -= size;
    return size;
  }

  ByteView rest_;
  std::size_t elements_left_;
};

}  // namespace

Bytes pack(FieldList list) {
  Packer packer;
  list(packer);
  return std::move(packer.bytes);
}

void unpack(ByteView bytes, FieldList list) {
  Unpacker unpacker(bytes);
  list(unpacker);
}

}  // namespace pawl::detail
