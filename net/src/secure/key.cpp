#include "pawl/net/key.hpp"

#include "secure/sodium.hpp"
#include "wire/bytes.hpp"

namespace pawl::net {
namespace {

/// Keeps a secret from being taken for a public key.
constexpr std::string_view secret_prefix = "pawl-secret-key-";
constexpr std::string_view white_space = " \t\r\n";
constexpr std::size_t fingerprint_groups = 4;

std::string to_hex(ByteView bytes) {
  std::string text(2 * bytes.size() + 1, '\0');
  sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
  text.pop_back();
  return text;
}

bool from_hex(std::string_view text, std::array<std::uint8_t, key_bytes>& bytes) {
  return text.size() == 2 * bytes.size() &&
         sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr) == 0;
}

}  // namespace

std::string to_string(const PublicKey& key) { return to_hex(key.bytes); }

PublicKey parse_public_key(std::string_view text) {
  PublicKey key;
  if (!from_hex(text, key.bytes)) {
    throw InputError("not a public key: expected 64 hexadecimal digits");
  }
  return key;
}

std::string fingerprint(const PublicKey& key) {
  std::string text;
  for (std::size_t group = 0; group < fingerprint_groups; ++group) {
    text += group == 0 ? "" : "-";
    text += to_hex(ByteView(key.bytes).subspan(2 * group, 2));
  }
  return text;
}

Key Key::generate() {
  start_sodium();
  Key key;
  randombytes_buf(key.secret_.data(), key.secret_.size());
  key.derive_public_key();
  return key;
}

Key Key::from_seed(std::uint64_t seed) {
  start_sodium();
  Bytes word;
  put_word(word, seed);
  Key key;
  crypto_hash_sha256(key.secret_.data(), word.data(), word.size());
  key.derive_public_key();
  return key;
}

Key Key::from_text(std::string_view text) {
  start_sodium();
  text = text.substr(0, text.find_last_not_of(white_space) + 1);
  text.remove_prefix(text.empty() ? 0 : text.find_first_not_of(white_space));
  Key key;
  if (!text.starts_with(secret_prefix) || !from_hex(text.substr(secret_prefix.size()), key.secret_)) {
    throw InputError("not a key: expected \"" + std::string(secret_prefix) + "\" and 64 hexadecimal digits");
  }
  key.derive_public_key();
  return key;
}

Key::~Key() { sodium_memzero(secret_.data(), secret_.size()); }

std::string Key::to_text() const { return std::string(secret_prefix) + to_hex(secret_); }

void Key::derive_public_key() { crypto_scalarmult_base(public_key_.bytes.data(), secret_.data()); }

}  // namespace pawl::net
