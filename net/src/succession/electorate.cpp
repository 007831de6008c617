#include "succession/electorate.hpp"

#include <sodium.h>

#include <array>

#include "wire/bytes.hpp"

namespace pawl::net {

VoterId voter_id(const PublicKey& key, std::uint64_t run) {
  Bytes text(key.bytes.begin(), key.bytes.end());
  put_word(text, run);
  std::array<std::uint8_t, crypto_generichash_BYTES_MIN> hash{};
  crypto_generichash(hash.data(), hash.size(), text.data(), text.size(), nullptr, 0);
  return VoterId{Reader(hash).word()};
}

}  // namespace pawl::net
