#include "state/hashing.hpp"

#include <array>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace pawl {

std::uint64_t hash_bytes(const void* bytes, std::size_t size) { return XXH3_64bits(bytes, size); }

std::uint64_t hash_words(std::initializer_list<std::uint64_t> words) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) {
    std::array<std::uint8_t, 16> bytes{};
    for (unsigned place = 0; place < 8; ++place) {
      bytes[place] = static_cast<std::uint8_t>(hash >> (8 * place));
      bytes[place + 8] = static_cast<std::uint8_t>(word >> (8 * place));
    }
    hash = XXH3_64bits(bytes.data(), bytes.size());
  }
  return hash;
}

}  // namespace pawl
