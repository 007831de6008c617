#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "pawl/net/key.hpp"
#include "pawl/net/transport.hpp"
#include "peer/descriptor.hpp"

namespace pawl::app {

/// One of the user's keys, which no other process can have while this lives.
///
/// The folder holds N.key, and N.claim for whoever used it last. A lock on the claim keeps running peers apart. The
/// claim's text outlives a crash, and leads the same command back to the same key. N.successor, if there is one, says
/// where that command's match went when its host died.
class StoredKey {
 public:
  /// Each is one line.
  struct Claim {
    /// Only a command with the same player gets a claimed key.
    std::string player{};
    /// Decides among several of those.
    std::string details{};
  };

  /// Makes the folder and the key if need be. Throws InputError.
  StoredKey(const std::filesystem::path& folder, const Claim& claim);

  [[nodiscard]] const net::Key& key() const { return key_; }
  /// There is no seat to come back to, so any command may have this key next.
  void release() const;

  /// Where the match that was joined at `first` was last hosted, unless it was still there.
  [[nodiscard]] std::optional<net::Address> successor_of(const net::Address& first) const;
  /// A failure to write is ignored, since the successor can also be joined by its own address.
  void remember_successor(const net::Address& first, const net::Address& successor) const;
  void forget_successor() const;

 private:
  net::Key take(const std::filesystem::path& folder, const Claim& claim);

  Descriptor claim_file_;
  std::filesystem::path successor_file_;
  net::Key key_;
};

}  // namespace pawl::app
