#pragma once

#include <cstdint>
#include <map>
#include <memory>

namespace pawl {

/// Finds shared values by their hashes, for as long as something else keeps them alive.
template <class Value>
class WeakCache {
 public:
  [[nodiscard]] std::shared_ptr<const Value> find(std::uint64_t hash) const {
    const auto found = known_.find(hash);
    return found != known_.end() ? found->second.lock() : nullptr;
  }

  void add(std::uint64_t hash, const std::shared_ptr<const Value>& value) {
    if (known_.size() > size_to_tidy_) {
      std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
      size_to_tidy_ = 2 * known_.size();
    }
    known_[hash] = value;
  }

 private:
  std::map<std::uint64_t, std::weak_ptr<const Value>> known_;
  std::size_t size_to_tidy_ = 0;
};

}  // namespace pawl
