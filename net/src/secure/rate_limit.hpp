#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>

#include "pawl/net/transport.hpp"

namespace pawl::net {

/// One event in each gap, after a burst.
struct Rate {
  Duration gap{};
  int burst = 1;
};

/// A token bucket, kept as the time at which it will be full again.
class RateLimit {
 public:
  explicit RateLimit(Rate rate) : rate_(rate) {}

  [[nodiscard]] bool allows(Time now) const { return full_at_ <= now + rate_.gap * (rate_.burst - 1); }
  void spend(Time now) { full_at_ = std::max(full_at_, now) + rate_.gap; }
  [[nodiscard]] Time full_at() const { return full_at_; }

 private:
  Rate rate_;
  Time full_at_ = Time::min();
};

/// A bucket for each host, whatever its port. When there are too many, the fullest is forgotten.
class HostLimits {
 public:
  HostLimits(Rate rate, std::size_t capacity) : rate_(rate), capacity_(capacity) {}

  [[nodiscard]] bool allows(Time now, const std::string& host) const {
    const auto bucket = buckets_.find(host);
    return bucket == buckets_.end() || bucket->second.allows(now);
  }

  void spend(Time now, const std::string& host) {
    if (buckets_.size() >= capacity_ && !buckets_.contains(host)) {
      buckets_.erase(std::min_element(buckets_.begin(), buckets_.end(), [](const auto& a, const auto& b) {
        return a.second.full_at() < b.second.full_at();
      }));
    }
    buckets_.try_emplace(host, rate_).first->second.spend(now);
  }

 private:
  Rate rate_;
  std::size_t capacity_;
  std::map<std::string, RateLimit> buckets_;
};

}  // namespace pawl::net
