#include "match/prediction/effect_ledger.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "match/prediction/prediction_tuning.hpp"

namespace pawl::net {

void EffectLedger::confirm(TickNumber tick, std::span<const Effect> effects) {
  if (tick <= newest_confirmed_) {
    return;
  }
  newest_confirmed_ = tick;
  for (const Effect& effect : effects) {
    if (confirmed_.size() < tuning::most_open_effects) {
      confirmed_.push_back({tick, effect});
    }
  }
}

/// For each open effect, the index of the candidate that it is. Those that have not moved are paired first, so that
/// a burst from one source does not shift along by one.
std::vector<std::optional<std::size_t>> EffectLedger::pair_up(std::span<const TimedEffect> candidates,
                                                              TickNumber drift) const {
  std::vector<std::optional<std::size_t>> partners(open_.size());
  if (open_.empty()) {
    return partners;
  }
  std::multimap<std::tuple<ItemId, Effect::Kind, TickNumber>, std::size_t> unpaired;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const auto& [tick, effect] = candidates[index];
    unpaired.emplace(std::tuple(effect.source, effect.kind, tick), index);
  }
  for (const TickNumber leeway : {TickNumber{0}, drift}) {
    for (std::size_t index = 0; index < open_.size(); ++index) {
      const Effect& effect = open_[index].reported.effect;
      const TickNumber tick = open_[index].tick;
      const auto first = unpaired.lower_bound({effect.source, effect.kind, tick - std::min(tick, leeway)});
      if (!partners[index] && first != unpaired.upper_bound({effect.source, effect.kind, tick + leeway})) {
        partners[index] = first->second;
        unpaired.erase(first);
      }
    }
  }
  return partners;
}

void EffectLedger::settle(const Moment& moment, std::span<const TimedEffect> predicted,
                          std::vector<Match::MarkedEffect>& reports) {
  using Mark = Match::MarkedEffect::Mark;
  std::vector<TimedEffect> candidates = std::exchange(confirmed_, {});
  const std::size_t confirmed_count = candidates.size();
  std::ranges::copy_if(predicted, std::back_inserter(candidates),
                       [&](const TimedEffect& each) { return each.tick > newest_confirmed_; });
  const std::vector<std::optional<std::size_t>> partners = pair_up(candidates, moment.drift);

  std::vector<bool> known(candidates.size());
  std::vector<Open> still_open;
  for (std::size_t index = 0; index < open_.size(); ++index) {
    const auto& [reported, tick] = open_[index];
    if (const std::optional<std::size_t> partner = partners[index]) {
      known[*partner] = true;
      if (*partner < confirmed_count) {
        reports.push_back({candidates[*partner].effect, reported.tick, Mark::confirmed, false});
      } else {
        still_open.push_back({reported, candidates[*partner].tick});
      }
    } else if (moment.last || moment.confirmed >= tick + moment.drift) {
      reports.push_back({reported.effect, reported.tick, Mark::cancelled, false});
    } else {
      still_open.push_back(open_[index]);  // Another rollback may bring it back.
    }
  }
  open_ = std::move(still_open);

  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const TimedEffect& candidate = candidates[index];
    if (known[index]) {
      continue;
    }
    if (index < confirmed_count && candidate.tick > moment.shown && !moment.last) {
      confirmed_.push_back(candidate);
    } else if (index < confirmed_count) {
      reports.push_back({candidate.effect, candidate.tick, Mark::confirmed, true});
    } else if (candidate.tick <= moment.shown && open_.size() < tuning::most_open_effects) {
      reports.push_back({candidate.effect, candidate.tick, Mark::predicted, true});
      open_.push_back({candidate, candidate.tick});
    }
  }
}

}  // namespace pawl::net
