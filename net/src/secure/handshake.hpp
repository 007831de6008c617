// Noise_XXpsk3_25519_ChaChaPoly_SHA256, from Trevor Perrin's Noise Protocol Framework:
//
//   greeting  -> e
//   reply     <- e, ee, s, es
//   proof     -> s, se, psk
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "pawl/net/key.hpp"
#include "secure/channel.hpp"
#include "secure/cipher.hpp"

namespace pawl::net {

/// One side's state. A `write` appends a message and a `read` gives its payload. A failed step spoils the state, so
/// try a message that may be forged on a copy.
class Handshake {
 public:
  /// Both sides must give the same prologue.
  explicit Handshake(ByteView prologue);

  void write_greeting(Bytes& out, const Key& ephemeral);
  bool read_greeting(ByteView message);

  bool write_reply(Bytes& out, const Key& ephemeral, const Key& own, ByteView payload);
  std::optional<Bytes> read_reply(ByteView message);

  bool write_proof(Bytes& out, const Key& own, const Secret& password, ByteView payload);
  /// The proof is read in two steps. Only the true sender passes the first, so failing the second is a wrong guess.
  bool read_proof_key(ByteView message);
  std::optional<Bytes> read_proof_payload(ByteView message, const Secret& password);

  /// The other side's long-term key. It is proven once the reply, or the proof's payload, has been read.
  [[nodiscard]] const PublicKey& remote_key() const { return remote_key_; }
  /// Between reply and proof both sides, and nobody else, can make this. It vouches for a refusal.
  [[nodiscard]] Tag refusal_tag() const;
  /// After the proof.
  [[nodiscard]] Channel split(bool initiator) const;

 private:
  void mix_hash(ByteView data);
  void mix_key(ByteView material);
  void mix_password(const Secret& password);
  void mix_ephemeral(const PublicKey& key);
  bool mix_agreement(const Key& own, const PublicKey& remote);
  void encrypt_and_hash(Bytes& out, ByteView plain);
  std::optional<Bytes> decrypt_and_hash(ByteView sealed);
  void write_ephemeral(Bytes& out, const Key& ephemeral);
  bool read_ephemeral(Reader& in);
  bool read_remote_key(Reader& in);

  Secret chain_;
  std::array<std::uint8_t, key_bytes> hash_{};
  Secret key_;
  std::uint64_t nonce_ = 0;

  std::optional<Key> ephemeral_;
  PublicKey remote_ephemeral_;
  PublicKey remote_key_;
};

}  // namespace pawl::net
