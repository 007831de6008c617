#include <algorithm>
#include <charconv>

#include "pawl/net/transport.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::net {

Address parse_address(std::string_view text) {
  const auto refuse = [&](const std::string& cause) { return InputError('"' + std::string(text) + "\": " + cause); };
  if (std::count(text.begin(), text.end(), ':') > 1 || text.find('/') != std::string_view::npos) {
    throw refuse("expected HOST or HOST:PORT, with a name or an IPv4 address; IPv6 and URLs do not work");
  }
  const std::size_t colon = text.find(':');
  Address address{.host = std::string(text.substr(0, colon))};
  if (address.host.empty()) {
    throw refuse("expected HOST or HOST:PORT, such as localhost:" + std::to_string(default_port));
  }
  if (colon != std::string_view::npos) {
    const char* end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data() + colon + 1, end, address.port);
    if (result.ec != std::errc() || result.ptr != end || address.port == 0) {
      throw refuse("the port must be a number from 1 to 65535");
    }
  }
  return address;
}

std::string to_string(const Address& address) {
  return (address.host.empty() ? "0.0.0.0" : address.host) + ":" + std::to_string(address.port);
}

}  // namespace pawl::net
