#include "secure/gate.hpp"

#include "secure/sodium.hpp"
#include "wire/bytes.hpp"

namespace pawl::net {

Gate::Gate() {
  start_sodium();
  randombytes_buf(secret_.bytes.data(), secret_.bytes.size());
}

Gate::Verdict Gate::judge_greeting(Time now, const Address& sender, ByteView returned_cookie) {
  if (unproven_.allows(now)) {
    unproven_.spend(now);
    return Verdict::answer;
  }
  if (!matches(cookie(now, sender), returned_cookie) &&
      !matches(cookie(now - tuning::cookie_period, sender), returned_cookie)) {
    return Verdict::send_cookie;
  }
  if (!proven_.allows(now) || !proven_by_host_.allows(now, sender.host)) {
    return Verdict::ignore;
  }
  proven_.spend(now);
  proven_by_host_.spend(now, sender.host);
  return Verdict::answer;
}

Tag Gate::cookie(Time now, const Address& sender) const {
  Bytes message;
  put_signed(message, now / tuning::cookie_period);
  put_string(message, sender.host);
  put_number(message, sender.port);
  return keyed_tag(secret_, message);
}

}  // namespace pawl::net
