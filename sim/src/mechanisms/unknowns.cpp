#include "mechanisms/unknowns.hpp"

#include <algorithm>

#include "mechanisms/mechanisms_tuning.hpp"
#include "mechanisms/values.hpp"
#include "text/wording.hpp"

namespace pawl::mechanisms {
namespace {

/// Passes what is known of terms up to those that use them, and what is wanted of them down, until nothing changes.
/// It reports no clash: translating does.
class Inference {
 public:
  Inference(const Script& script, std::span<const Thing> things, Unknowns& unknowns)
      : terms_(script.terms), things_(things), unknowns_(unknowns), kinds_(terms_.size(), Kind::open) {}

  /// Returns whether an unknown became a vector.
  bool pass(const Script::Relation& relation) {
    changed_ = false;
    for (TermIndex term = relation.left.first; term <= relation.right.last; ++term) {
      kinds_[term] = kind_of(term);
    }
    if (kinds_[relation.left.last] == Kind::vector || kinds_[relation.right.last] == Kind::vector) {
      want_vector(relation.left.last);
      want_vector(relation.right.last);
    }
    for (TermIndex term = relation.right.last + 1; term-- > relation.left.first;) {
      pass_down(term);
    }
    return changed_;
  }

 private:
  enum class Kind : std::uint8_t { scalar, open, vector, thing };

  [[nodiscard]] Kind kind_of(TermIndex index) const {
    const Term& term = terms_[index];
    switch (term.kind) {
      case Term::Kind::name:
        if (const auto found = unknowns_.numbers.find(index); found != unknowns_.numbers.end()) {
          return unknowns_.is_vector[found->second] ? Kind::vector : Kind::open;
        }
        return term.word == "pi" ? Kind::scalar : Kind::thing;
      case Term::Kind::member: {
        const TermIndex owner = term.operands[0];
        const Thing* thing = kinds_[owner] == Kind::thing ? find_thing(things_, terms_[owner].word) : nullptr;
        const Thing::Member* member = thing == nullptr ? nullptr : find_member(*thing, term.word);
        return member != nullptr && member->is_anchor ? Kind::vector : Kind::scalar;
      }
      case Term::Kind::vector:
        return Kind::vector;
      default: {
        Kind kind =
            term.kind == Term::Kind::call && signature_of(term.word).result == 'v' ? Kind::vector : Kind::scalar;
        for (std::size_t place = 0; place < term.operands.size(); ++place) {
          kind = carries(term, place) ? std::max(kind, std::min(kinds_[term.operands[place]], Kind::vector)) : kind;
        }
        return kind;
      }
    }
  }

  /// Whether the term is a vector if this operand is.
  static bool carries(const Term& term, std::size_t place) {
    if (term.kind == Term::Kind::call) {
      return term.word == "segments" && place > 0 && place % 2 == 0;
    }
    return term.word != "^" && (term.word != "/" || place == 0);
  }

  void want_vector(TermIndex term) { kinds_[term] = kinds_[term] == Kind::open ? Kind::vector : kinds_[term]; }

  void pass_down(TermIndex index) {
    const Term& term = terms_[index];
    const bool is_vector = kinds_[index] == Kind::vector;
    if (const auto found = unknowns_.numbers.find(index); is_vector && found != unknowns_.numbers.end()) {
      changed_ = changed_ || !unknowns_.is_vector[found->second];
      unknowns_.is_vector[found->second] = true;
    }
    for (std::size_t place = 0; place < term.operands.size(); ++place) {
      bool wanted = is_vector && term.kind != Term::Kind::vector && carries(term, place);
      if (term.kind == Term::Kind::member) {
        wanted = true;
      } else if (term.kind == Term::Kind::call && term.word != "segments") {
        const std::string_view kinds = signature_of(term.word).arguments;
        wanted = kinds[std::min(place, kinds.size() - 1)] == 'v';
      } else if (term.word == "*") {
        wanted = wanted && kinds_[term.operands[1 - place]] == Kind::scalar;
      }
      if (wanted) {
        want_vector(term.operands[place]);
      }
    }
  }

  const expressions::Terms& terms_;
  std::span<const Thing> things_;
  Unknowns& unknowns_;
  std::vector<Kind> kinds_;
  bool changed_ = false;
};

void number_unknowns(const Script& script, std::span<const Thing> things, const Script::Relation& relation,
                     Unknowns& unknowns) {
  for (TermIndex index = relation.left.first; index <= relation.right.last; ++index) {
    const Term& term = script.terms[index];
    if (term.kind != Term::Kind::name || term.word == "pi" || find_thing(things, term.word) != nullptr ||
        unknowns.numbers.contains(index)) {
      continue;
    }
    const auto fresh = static_cast<std::uint32_t>(unknowns.is_vector.size());
    const std::uint32_t number = term.word == "_" ? fresh : unknowns.names.try_emplace(term.word, fresh).first->second;
    unknowns.numbers[index] = number;
    unknowns.is_vector.resize(std::max(fresh, number + 1));
    check_count(unknowns.is_vector.size() + things.size(), limits::mechanism_movers, "things and unknowns", term.place);
  }
}

}  // namespace

Unknowns find_unknowns(const Script& script, std::span<const Thing> things) {
  Unknowns unknowns;
  std::vector<Script::Relation> relations;
  for (const Script::Step& step : script.steps) {
    relations.insert(relations.end(), step.relations.begin(), step.relations.end());
  }
  for (const Script::Relation& relation : relations) {
    number_unknowns(script, things, relation, unknowns);
  }
  Inference inference(script, things, unknowns);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Script::Relation& relation : relations) {
      changed = inference.pass(relation) || changed;
    }
  }
  return unknowns;
}

const Thing* find_thing(std::span<const Thing> things, std::string_view name) {
  const auto found = std::ranges::find(things, name, &Thing::name);
  return found == things.end() ? nullptr : &*found;
}

const Thing::Member* find_member(const Thing& thing, std::string_view name) {
  const auto found = std::ranges::find(thing.members, name, &Thing::Member::name);
  return found == thing.members.end() ? nullptr : &*found;
}

std::string suggest_thing(std::span<const Thing> things, std::string_view name) {
  std::vector<std::string_view> known(things.size());
  std::ranges::transform(things, known.begin(), [](const Thing& thing) { return std::string_view(thing.name); });
  return suggestion(name, known);
}

void refuse_thing(std::span<const Thing> things, std::string_view name, Place place) {
  throw Mistake(place, in_quotes(name) + " is the name of no thing" + suggest_thing(things, name));
}

}  // namespace pawl::mechanisms
