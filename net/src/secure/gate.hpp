#pragma once

#include "pawl/net/transport.hpp"
#include "secure/cipher.hpp"
#include "secure/secure_tuning.hpp"

namespace pawl::net {

/// Decides which strangers are worth the cost of a handshake. Under load it wants a cookie back first, as WireGuard
/// and DTLS do: that shows the sender's address to be true, and costs no memory.
class Gate {
 public:
  enum class Verdict : std::uint8_t { answer, send_cookie, ignore };

  Gate();

  Verdict judge_greeting(Time now, const Address& sender, ByteView returned_cookie);
  [[nodiscard]] Tag cookie(Time now, const Address& sender) const;

  [[nodiscard]] bool may_guess(Time now, const Address& sender) const { return guesses_.allows(now, sender.host); }
  void count_wrong_guess(Time now, const Address& sender) { guesses_.spend(now, sender.host); }

 private:
  Secret secret_;
  RateLimit unproven_{tuning::unproven_greetings};
  RateLimit proven_{tuning::proven_greetings};
  HostLimits proven_by_host_{tuning::proven_greetings_per_host, tuning::limited_hosts};
  HostLimits guesses_{tuning::wrong_passwords_per_host, tuning::limited_hosts};
};

}  // namespace pawl::net
