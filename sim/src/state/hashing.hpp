// Hashes are XXH3 over little-endian bytes.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <vector>

#include "pawl/sim/fields.hpp"

namespace pawl {

std::uint64_t hash_bytes(const void* bytes, std::size_t size);

/// Depends on the order.
std::uint64_t hash_words(std::initializer_list<std::uint64_t> words);

template <class Record>
std::uint64_t hash_fields(const Record& record) {
  const Bytes bytes = pack(record);
  return hash_bytes(bytes.data(), bytes.size());
}

/// For records whose field list covers their memory in order, so that little-endian machines can skip the list.
template <class Record>
std::uint64_t hash_block(const std::vector<Record>& records) {
  static_assert(std::has_unique_object_representations_v<Record>, "padding would be hashed");
  if constexpr (std::endian::native == std::endian::little) {
    return hash_bytes(records.data(), records.size() * sizeof(Record));
  } else {
    Bytes bytes;
    for (const Record& record : records) {
      const Bytes packed = pack(record);
      bytes.insert(bytes.end(), packed.begin(), packed.end());
    }
    return hash_bytes(bytes.data(), bytes.size());
  }
}

}  // namespace pawl
