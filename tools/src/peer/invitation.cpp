#include "peer/invitation.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <utility>

#include "pawl/net/transport.hpp"
#include "text/escape.hpp"

namespace pawl::app {
namespace {

/// From how far away an address works, widest first.
enum class Reach : std::uint8_t { anywhere, network, link, machine };

Reach reach_of(const std::string& address) {
  in_addr parsed{};
  if (inet_pton(AF_INET, address.c_str(), &parsed) != 1) {
    return address == "localhost" ? Reach::machine : Reach::anywhere;
  }
  const auto within = [number = ntohl(parsed.s_addr)](std::uint32_t first, std::uint32_t second, int bits) {
    return number >> (32 - bits) == (first << 24 | second << 16) >> (32 - bits);
  };
  if (within(127, 0, 8)) {
    return Reach::machine;
  }
  if (within(169, 254, 16)) {
    return Reach::link;
  }
  // RFC 1918, and RFC 6598 for carriers and some VPNs.
  const bool is_private = within(10, 0, 8) || within(172, 16, 12) || within(192, 168, 16) || within(100, 64, 10);
  return is_private ? Reach::network : Reach::anywhere;
}

std::vector<std::string> interface_addresses() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) {
    return {};
  }
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  std::vector<std::string> addresses;
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const bool working = (each->ifa_flags & IFF_RUNNING) != 0 && (each->ifa_flags & IFF_LOOPBACK) == 0;
    if (working && each->ifa_addr != nullptr && each->ifa_addr->sa_family == AF_INET) {
      sockaddr_in address{};
      std::memcpy(&address, each->ifa_addr, sizeof(address));
      std::array<char, INET_ADDRSTRLEN> text{};
      addresses.emplace_back(inet_ntop(AF_INET, &address.sin_addr, text.data(), text.size()));
    }
  }
  return addresses;
}

}  // namespace

std::vector<std::string> usable_addresses(const std::string& bind) {
  if (!bind.empty() && bind != "0.0.0.0") {
    return {bind};
  }
  std::vector<std::string> addresses = interface_addresses();
  std::ranges::sort(addresses, {}, [](const std::string& address) { return std::pair(reach_of(address), address); });
  return addresses.empty() ? std::vector<std::string>{"127.0.0.1"} : addresses;
}

std::vector<std::string> Invitation::lines(std::uint16_t port) const {
  const Reach reach = reach_of(addresses.front());
  std::vector<std::string> result{fmt::format("Friends {}join with:", reach == Reach::anywhere  ? ""
                                                                      : reach == Reach::machine ? "on this machine "
                                                                                                : "on this network ")};
  for (const std::string& address : addresses) {
    const std::string target = port == net::default_port ? address : fmt::format("{}:{}", address, port);
    result.push_back(
        fmt::format("  {} join {}{}", program, for_shell(target), has_password ? " --password PASSWORD" : ""));
  }
  if (reach == Reach::network) {
    result.push_back(fmt::format("Others need your router's public address, with UDP port {} forwarded here.", port));
  }
  return result;
}

}  // namespace pawl::app
