#include "secure/handshake.hpp"

#include <algorithm>
#include <string_view>

#include "secure/sodium.hpp"

namespace pawl::net {
namespace {

constexpr std::string_view pattern_name = "Noise_XXpsk3_25519_ChaChaPoly_SHA256";
static_assert(pattern_name.size() > key_bytes, "Noise pads a shorter name, and does not hash it");
constexpr std::size_t sealed_key_bytes = key_bytes + tag_bytes;

ByteView bytes_of(std::string_view text) { return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}; }

/// HKDF: each output is the keyed hash of the one before and its own number.
template <std::size_t Count>
std::array<Secret, Count> derive(const Secret& chain, ByteView material) {
  const Secret key = keyed_hash(chain, material);
  std::array<Secret, Count> outputs;
  std::array<std::uint8_t, key_bytes + 1> message{};
  for (std::size_t index = 0; index < Count; ++index) {
    message.back() = static_cast<std::uint8_t>(index + 1);
    outputs[index] = keyed_hash(key, index == 0 ? ByteView(message).last(1) : ByteView(message));
    std::copy_n(outputs[index].bytes.begin(), key_bytes, message.begin());
  }
  sodium_memzero(message.data(), message.size());
  return outputs;
}

}  // namespace

Handshake::Handshake(ByteView prologue) {
  crypto_hash_sha256(hash_.data(), bytes_of(pattern_name).data(), pattern_name.size());
  chain_.bytes = hash_;
  mix_hash(prologue);
}

void Handshake::write_greeting(Bytes& out, const Key& ephemeral) {
  write_ephemeral(out, ephemeral);
  encrypt_and_hash(out, {});
}

bool Handshake::read_greeting(ByteView message) {
  Reader in(message);
  return read_ephemeral(in) && decrypt_and_hash(in.take_rest());
}

bool Handshake::write_reply(Bytes& out, const Key& ephemeral, const Key& own, ByteView payload) {
  write_ephemeral(out, ephemeral);
  if (!mix_agreement(ephemeral, remote_ephemeral_)) {
    return false;
  }
  encrypt_and_hash(out, own.public_key().bytes);
  if (!mix_agreement(own, remote_ephemeral_)) {
    return false;
  }
  encrypt_and_hash(out, payload);
  return true;
}

std::optional<Bytes> Handshake::read_reply(ByteView message) {
  Reader in(message);
  if (read_ephemeral(in) && mix_agreement(*ephemeral_, remote_ephemeral_) && read_remote_key(in) &&
      mix_agreement(*ephemeral_, remote_key_)) {
    return decrypt_and_hash(in.take_rest());
  }
  return std::nullopt;
}

bool Handshake::write_proof(Bytes& out, const Key& own, const Secret& password, ByteView payload) {
  encrypt_and_hash(out, own.public_key().bytes);
  if (!mix_agreement(own, remote_ephemeral_)) {
    return false;
  }
  mix_password(password);
  encrypt_and_hash(out, payload);
  return true;
}

bool Handshake::read_proof_key(ByteView message) {
  Reader in(message);
  return read_remote_key(in);
}

std::optional<Bytes> Handshake::read_proof_payload(ByteView message, const Secret& password) {
  if (message.size() < sealed_key_bytes || !mix_agreement(*ephemeral_, remote_key_)) {
    return std::nullopt;
  }
  mix_password(password);
  return decrypt_and_hash(message.subspan(sealed_key_bytes));
}

Tag Handshake::refusal_tag() const { return keyed_tag(chain_, bytes_of("wrong password")); }

Channel Handshake::split(bool initiator) const {
  const std::array<Secret, 2> keys = derive<2>(chain_, {});
  return {keys[initiator ? 0 : 1], keys[initiator ? 1 : 0]};
}

void Handshake::mix_hash(ByteView data) {
  Bytes both(hash_.begin(), hash_.end());
  put_raw(both, data);
  crypto_hash_sha256(hash_.data(), both.data(), both.size());
  sodium_memzero(both.data(), both.size());
}

void Handshake::mix_key(ByteView material) {
  const std::array<Secret, 2> outputs = derive<2>(chain_, material);
  chain_ = outputs[0];
  key_ = outputs[1];
  nonce_ = 0;
}

void Handshake::mix_password(const Secret& password) {
  const std::array<Secret, 3> outputs = derive<3>(chain_, password.bytes);
  chain_ = outputs[0];
  mix_hash(outputs[1].bytes);
  key_ = outputs[2];
  nonce_ = 0;
}

void Handshake::mix_ephemeral(const PublicKey& key) {
  mix_hash(key.bytes);
  mix_key(key.bytes);
}

bool Handshake::mix_agreement(const Key& own, const PublicKey& remote) {
  Secret shared;
  if (crypto_scalarmult(shared.bytes.data(), own.secret_.data(), remote.bytes.data()) != 0) {
    return false;  // A point of small order, with which everybody agrees.
  }
  mix_key(shared.bytes);
  return true;
}

void Handshake::encrypt_and_hash(Bytes& out, ByteView plain) {
  const std::size_t start = out.size();
  encrypt(out, key_, nonce_++, hash_, plain);
  mix_hash(ByteView(out).subspan(start));
}

std::optional<Bytes> Handshake::decrypt_and_hash(ByteView sealed) {
  std::optional<Bytes> plain = decrypt(key_, nonce_++, hash_, sealed);
  mix_hash(sealed);
  return plain;
}

void Handshake::write_ephemeral(Bytes& out, const Key& ephemeral) {
  ephemeral_ = ephemeral;
  put_raw(out, ephemeral.public_key().bytes);
  mix_ephemeral(ephemeral.public_key());
}

bool Handshake::read_ephemeral(Reader& in) {
  std::ranges::copy(in.take(key_bytes), remote_ephemeral_.bytes.begin());
  mix_ephemeral(remote_ephemeral_);
  return in.ok();
}

bool Handshake::read_remote_key(Reader& in) {
  const std::optional<Bytes> key = decrypt_and_hash(in.take(sealed_key_bytes));
  if (key) {
    std::ranges::copy(*key, remote_key_.bytes.begin());
  }
  return key.has_value();
}

}  // namespace pawl::net
