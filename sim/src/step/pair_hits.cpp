// The hits of one pair of bodies, once one-way platforms and seams have had their say.
#include <algorithm>
#include <iterator>

#include "step/step.hpp"
#include "tuning.hpp"

namespace pawl {

void Step::add_hits(const Participant& first, const Participant& second, std::vector<PieceHit>& hits,
                    const Vector3& last_normal) const {
  const auto start = static_cast<std::ptrdiff_t>(hits.size());
  find_hits(first, second, gravity_margin_, last_normal, hits);
  if (hits.begin() + start == hits.end() || !(first.properties->traits.one_way || second.properties->traits.one_way)) {
    return;
  }
  // A body on its way up through the platform is not lifted, but one that it holds may sag.
  const bool held = std::ranges::binary_search(state_.contacts, pair_of(first.index, second.index), {}, &Contact::key);
  const Fixed deepest = -tuning::margin_in_skins * std::min(first.skin, second.skin);
  const auto passes = [&](const PieceHit& hit) {
    return !is_from_above(first, second, hit.manifold.normal) || (!held && hit.manifold.smallest_gap() < deepest);
  };
  hits.erase(std::remove_if(hits.begin() + start, hits.end(), passes), hits.end());
}

/// A seam may lie between two bodies, so all of a mover's grounds are taken together, the first time that a thread
/// needs one.
std::span<const PieceHit> Step::ground_hits_of(std::uint32_t mover, Scratch& scratch) const {
  scratch.ground_hits_of.resize(state_.awake.size());
  auto& range = scratch.ground_hits_of[mover];
  if (!range) {
    const std::size_t start = scratch.ground_hits.size();
    const Participant& body = work_.participants[mover];
    for (const Neighbour neighbour : std::ranges::equal_range(work_.grounds, body.index, {}, &Neighbour::mover)) {
      const Participant& ground = work_.participants[work_.participant_of[neighbour.index]];
      add_hits(body.index < ground.index ? body : ground, body.index < ground.index ? ground : body,
               scratch.ground_hits);
    }
    range.emplace(start, scratch.ground_hits.size() - start);
    smooth_seams(std::span(scratch.ground_hits).subspan(start), body, gravity_margin_);
  }
  return std::span(scratch.ground_hits).subspan(range->first, range->second);
}

void Step::find_pair_hits(Link link, const Vector3& last_normal, Scratch& scratch) const {
  const Participant& first = work_.participants[link.first];
  const Participant& second = work_.participants[link.second];
  std::vector<PieceHit>& hits = scratch.hits;
  hits.clear();
  if (first.dynamic && second.dynamic) {
    add_hits(first, second, hits, last_normal);
  } else {
    std::ranges::copy_if(ground_hits_of(first.dynamic ? link.first : link.second, scratch), std::back_inserter(hits),
                         [&](const PieceHit& hit) { return hit.pair.first == &first && hit.pair.second == &second; });
  }
  // A dynamic body has seams of its own if it has several pieces.
  if (first.dynamic && !first.geometry->simple) {
    smooth_seams(hits, second, gravity_margin_);
  }
  if (second.dynamic && !second.geometry->simple) {
    smooth_seams(hits, first, gravity_margin_);
  }
  std::erase_if(hits, [](const PieceHit& hit) { return hit.missed; });
}

}  // namespace pawl
