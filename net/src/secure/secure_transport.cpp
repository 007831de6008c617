#include "secure/secure_transport.hpp"

#include <utility>

#include "secure/links.hpp"
#include "secure/sodium.hpp"

namespace pawl::net {
namespace {

/// Fixed, because one hash must serve with every peer that may come to host.
constexpr std::array<std::uint8_t, crypto_pwhash_SALTBYTES> password_salt{"Pawl password 1"};

std::string describe(const SecureFailure& failure) {
  switch (failure.cause) {
    case SecureFailure::Cause::wrong_password:
      return "refused: the password is wrong";
    case SecureFailure::Cause::missing_password:
      return "refused: this match needs a password";
    case SecureFailure::Cause::unexpected_password:
      return "this match has no password, so it may not be the one that you meant; join without one if it is";
    case SecureFailure::Cause::other_version:
      return "refused: the host has protocol version " + std::to_string(failure.version) + " and this build has " +
             std::to_string(protocol_version) + "; use the same release";
    case SecureFailure::Cause::wrong_key:
      break;
  }
  return "another key answers there than was expected: the host has been replaced, or somebody poses as it";
}

}  // namespace

std::optional<Password> hash_password(std::string_view text, Password::Cost cost) {
  if (text.empty()) {
    return std::nullopt;
  }
  start_sodium();
  const bool full = cost == Password::Cost::full;
  Password password;
  if (crypto_pwhash(password.hash.data(), password.hash.size(), text.data(), text.size(), password_salt.data(),
                    full ? tuning::password_passes : crypto_pwhash_OPSLIMIT_MIN,
                    full ? tuning::password_memory_bytes : crypto_pwhash_MEMLIMIT_MIN,
                    crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw Error("there is not enough memory to hash the password");
  }
  return password;
}

std::string explain(const SecureFailure& failure, const Address& address) {
  return to_string(address) + ": " + describe(failure);
}

SecureTransport::SecureTransport(std::unique_ptr<Transport> inner, const SecureDef& def)
    : links_(std::make_unique<Links>(std::move(inner), def)) {}

SecureTransport::~SecureTransport() = default;

Time SecureTransport::now() const { return links_->inner().now(); }

std::uint16_t SecureTransport::port() const { return links_->inner().port(); }

const PublicKey& SecureTransport::public_key() const { return links_->public_key(); }

PeerId SecureTransport::connect(const Address& address) { return links_->connect(address, std::nullopt); }

PeerId SecureTransport::connect(const Address& address, const PublicKey& expected) {
  return links_->connect(address, expected);
}

std::optional<PublicKey> SecureTransport::public_key_of(PeerId peer) const { return links_->public_key_of(peer); }

Address SecureTransport::address_of(PeerId peer) const { return links_->address_of(peer); }

void SecureTransport::drop(PeerId peer) { links_->drop(peer); }

void SecureTransport::send(std::span<const Datagram> datagrams) { links_->send(datagrams); }

std::vector<Datagram> SecureTransport::receive() { return links_->receive(); }

void SecureTransport::wait(Duration longest) { links_->wait(longest); }

std::vector<SecureFailure> SecureTransport::take_failures() { return links_->take_failures(); }

SecureTransport::Statistics SecureTransport::statistics() const { return links_->statistics(); }

}  // namespace pawl::net
