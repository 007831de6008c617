#pragma once

#include <filesystem>
#include <string>

#include "pawl/net/key.hpp"
#include "peer/descriptor.hpp"

namespace pawl::app {

/// One of the user's keys, which no other process can have while this lives.
///
/// The folder holds N.key, and N.claim for whoever used it last. A lock on the claim keeps running peers apart. The
/// claim's text outlives a crash, and leads the same command back to the same key.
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

 private:
  net::Key take(const std::filesystem::path& folder, const Claim& claim);

  Descriptor claim_file_;
  net::Key key_;
};

}  // namespace pawl::app
