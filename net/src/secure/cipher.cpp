#include "secure/cipher.hpp"

#include <algorithm>

#include "secure/sodium.hpp"

namespace pawl::net {
namespace {

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

/// Four zero bytes, then the number, lowest byte first.
Nonce to_nonce(std::uint64_t number) {
  Nonce nonce{};
  for (std::size_t place = nonce.size() - sizeof number; place < nonce.size(); ++place, number >>= 8) {
    nonce[place] = static_cast<std::uint8_t>(number);
  }
  return nonce;
}

}  // namespace

Secret::~Secret() { sodium_memzero(bytes.data(), bytes.size()); }

Secret keyed_hash(const Secret& key, ByteView message) {
  Secret hash;
  crypto_auth_hmacsha256(hash.bytes.data(), message.data(), message.size(), key.bytes.data());
  return hash;
}

Tag keyed_tag(const Secret& key, ByteView message) {
  Tag tag{};
  std::copy_n(keyed_hash(key, message).bytes.begin(), tag.size(), tag.begin());
  return tag;
}

bool matches(const Tag& tag, ByteView bytes) {
  return bytes.size() == tag.size() && sodium_memcmp(tag.data(), bytes.data(), tag.size()) == 0;
}

void encrypt(Bytes& out, const Secret& key, std::uint64_t nonce, ByteView associated, ByteView plain) {
  const std::size_t start = out.size();
  out.resize(start + plain.size() + tag_bytes);
  crypto_aead_chacha20poly1305_ietf_encrypt(&out[start], nullptr, plain.data(), plain.size(), associated.data(),
                                            associated.size(), nullptr, to_nonce(nonce).data(), key.bytes.data());
}

std::optional<Bytes> decrypt(const Secret& key, std::uint64_t nonce, ByteView associated, ByteView sealed) {
  if (sealed.size() < tag_bytes) {
    return std::nullopt;
  }
  Bytes plain(sealed.size() - tag_bytes);
  if (crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(), sealed.size(),
                                                associated.data(), associated.size(), to_nonce(nonce).data(),
                                                key.bytes.data()) != 0) {
    return std::nullopt;
  }
  return plain;
}

}  // namespace pawl::net
