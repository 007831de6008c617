// From a script's expressions to tapes. Everything here throws Mistake.
#pragma once

#include "mechanisms/unknowns.hpp"
#include "mechanisms/values.hpp"

namespace pawl::mechanisms {

class Translator {
 public:
  Translator(const Script& script, std::uint32_t tick_rate, Program& program)
      : script_(script), tick_rate_(tick_rate), program_(program) {}

  /// Adds a thing to the program.
  void define(const Script::Thing& declared);
  /// Follows the last thing, and comes before the first constraint.
  void declare_unknowns();
  /// Adds to a constraint's tape and sources, and to the program's movers.
  Value translate(Phrase phrase, Constraint& constraint, Precise step_time);

  /// Of a name and perhaps members, that it is of a thing, an anchor or an unknown.
  void check_path(Phrase phrase) const;
  /// Of a name; null if it is an unknown's.
  [[nodiscard]] const Thing* thing_named_by(TermIndex term) const;
  /// Whether a third coordinate of an anchor or an unknown was asked for.
  [[nodiscard]] bool read_depth() const { return read_depth_; }

 private:
  Thing::Member constant_of(Phrase phrase);
  Value value_of(TermIndex index, std::span<const Value> operands);
  Value name(TermIndex index);
  Value built_in(const Term& term);
  Value member(const Thing& thing, const Term& term);
  Value constant(const Thing::Member& member);
  Value source(const Source& source, std::uint32_t coordinates);
  MoverIndex add_mover(std::optional<MoverIndex>& known, const Mover& mover);
  [[nodiscard]] Precise factor_of(const Term& unit) const;
  void check_owner(const Term& term) const;

  const Script& script_;
  std::uint32_t tick_rate_;
  Program& program_;
  Unknowns unknowns_;
  std::vector<std::optional<MoverIndex>> unknown_movers_;
  /// Whether names are those of the last thing's members, and anchors stand for their places on their things.
  bool defining_ = true;
  bool read_depth_ = false;
  Constraint* constraint_ = nullptr;
  Precise step_time_{};
  std::size_t node_count_ = 0;
};

}  // namespace pawl::mechanisms
