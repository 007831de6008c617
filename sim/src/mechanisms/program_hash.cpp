#include "mechanisms/program.hpp"
#include "state/hashing.hpp"

namespace pawl::mechanisms {
namespace {

class Digest {
 public:
  void add(std::uint64_t word) { hash_ = hash_words({hash_, word}); }
  void add(const std::string& text) { add(hash_bytes(text.data(), text.size())); }
  void add_numbers(std::span<const Precise> numbers) {
    for (const Precise number : numbers) {
      hash_ = hash_words({hash_, static_cast<std::uint64_t>(number.whole()), number.fraction()});
    }
  }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
};

}  // namespace

std::uint64_t hash_of(const Program& program) {
  Digest digest;
  for (const Thing& thing : program.things) {
    digest.add(thing.name);
    digest.add(thing.mover.has_value() ? *thing.mover + 1 : 0);
    for (const Thing::Member& member : thing.members) {
      digest.add(member.name);
      digest.add_numbers(member.value);
    }
  }
  for (const Step& step : program.steps) {
    digest.add_numbers({&step.time, 1});
  }
  for (const Constraint& constraint : program.constraints) {
    digest.add(hash_words({static_cast<std::uint64_t>(constraint.kind), constraint.from, constraint.until}));
    for (const expressions::Node& node : constraint.tape.nodes()) {
      digest.add(hash_words({static_cast<std::uint64_t>(node.operation), node.first, node.second}));
      digest.add_numbers({&node.constant, 1});
    }
    for (const Source& source : constraint.sources) {
      digest.add(hash_words({static_cast<std::uint64_t>(source.kind), source.mover}));
      digest.add_numbers(source.arm);
    }
  }
  return digest.hash();
}

}  // namespace pawl::mechanisms
