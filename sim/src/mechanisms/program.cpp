#include "mechanisms/program.hpp"

#include <algorithm>
#include <limits>

#include "mechanisms/mechanisms_tuning.hpp"
#include "mechanisms/translator.hpp"
#include "text/wording.hpp"

namespace pawl::mechanisms {
namespace {

using expressions::NodeIndex;

constexpr StepIndex never = std::numeric_limits<StepIndex>::max();

struct Subject {
  /// Such as "x", "Rod.Q" or "Rod.Q.y". Empty for none.
  std::string name{};
  /// An anchor or an unknown outranks a part of one.
  int rank = 0;
};

class Compiler {
 public:
  Compiler(const Script& script, std::uint32_t tick_rate, bool spatial)
      : script_(script), program_{.spatial = spatial, .unit = script.unit}, translator_(script, tick_rate, program_) {}

  /// None if it was to be flat, and is not.
  std::optional<Program> compile() {
    Precise largest = 0;
    for (const Script::Thing& declared : script_.things) {
      translator_.define(declared);
      const Thing& thing = program_.things.back();
      largest = std::max(largest, thing.radius);
      smallest_ = thing.radius > 0 ? std::min(smallest_, thing.radius) : smallest_;
      has_depth_ =
          has_depth_ || std::ranges::any_of(thing.members, [](const auto& each) { return each.value[2] != 0; });
    }
    program_.size = largest > 0 ? largest : 1;
    translator_.declare_unknowns();
    for (const Script::Step& step : script_.steps) {
      add_step(step);
    }
    if (!program_.spatial && (has_depth_ || translator_.read_depth())) {
      return std::nullopt;
    }
    if (program_.constraints.empty()) {
      throw Mistake({}, "the script has no constraint, so nothing appears; add one such as: @0 Thing.P = [0,0];");
    }
    for (const Constraint& constraint : program_.constraints) {
      const bool is_timed = std::ranges::count(constraint.sources, Source::Kind::time, &Source::kind) != 0;
      for (StepIndex step = constraint.from; is_timed && step < constraint.until && step < program_.steps.size();
           ++step) {
        program_.steps[step].moves = true;
      }
    }
    return std::move(program_);
  }

 private:
  [[nodiscard]] StepIndex now() const { return static_cast<StepIndex>(program_.steps.size()); }

  void add_step(const Script::Step& step) {
    for (const Phrase phrase : step.releases) {
      release(phrase);
    }
    for (const Script::Relation& relation : step.relations) {
      add_constraint(relation, step.time);
    }
    Step compiled{.time = step.time, .movers = static_cast<MoverIndex>(program_.movers.size())};
    for (const Token& name : step.raised) {
      const Thing* thing = find_thing(program_.things, name.text);
      if (thing == nullptr) {
        refuse_thing(program_.things, name.text, name.place);
      }
      compiled.raised.push_back(static_cast<std::uint32_t>(thing - program_.things.data()));
    }
    program_.steps.push_back(std::move(compiled));
  }

  /// Such as "Rod.Q.y"; empty if the phrase is anything more.
  [[nodiscard]] std::string path_of(Phrase phrase) const {
    std::string path;
    for (TermIndex index = phrase.first; index <= phrase.last; ++index) {
      const Term& term = script_.terms[index];
      if (term.kind != (index == phrase.first ? Term::Kind::name : Term::Kind::member)) {
        return {};
      }
      path += (index == phrase.first ? "" : ".") + std::string(term.word);
    }
    return path;
  }

  [[nodiscard]] Subject subject_of(Phrase phrase) const {
    const std::string path = path_of(phrase);
    const TermIndex members = phrase.last - phrase.first;
    if (path.empty() || path == "_" || path == "pi") {
      return {};
    }
    const Thing* thing = translator_.thing_named_by(phrase.first);
    if (thing == nullptr || members == 0) {
      return {path, members == 0 ? 2 : 1};
    }
    const Thing::Member* member = find_member(*thing, script_.terms[phrase.first + 1].word);
    return member != nullptr && !member->is_anchor ? Subject{}
                                                   : Subject{path, member != nullptr && members == 1 ? 2 : 1};
  }

  /// A thing's name covers its anchors, and an anchor's its coordinates.
  void release(Phrase phrase) {
    const std::string path = path_of(phrase);
    if (path.empty()) {
      throw Mistake(script_.terms[phrase.first].place, "release takes an anchor, an unknown or a thing");
    }
    translator_.check_path(phrase);
    for (auto entry = held_.lower_bound(path); entry != held_.end() && entry->first.starts_with(path); ++entry) {
      if (entry->first.size() == path.size() || entry->first[path.size()] == '.') {
        end_where(entry->second, [](const Constraint& /*any*/) { return true; });
      }
    }
  }

  template <class Ends>
  void end_where(std::vector<ConstraintIndex>& held, const Ends& ends) {
    for (const ConstraintIndex index : held) {
      Constraint& constraint = program_.constraints[index];
      constraint.until = constraint.from < now() && ends(constraint) ? now() : never;
    }
    std::erase_if(held, [&](ConstraintIndex index) { return program_.constraints[index].until != never; });
  }

  void add_constraint(const Script::Relation& relation, Precise time) {
    const Token& sign = relation.sign;
    const bool is_equation = sign.text[0] == '=';
    Constraint constraint{.from = now(), .until = never, .line = script_.terms[relation.left.first].place.line};
    if (!is_equation) {
      constraint.kind = sign.text.size() == 1 ? Constraint::Kind::negative : Constraint::Kind::not_positive;
    }
    // The subject's side comes last, because of two new movers it is the later that gives way.
    const std::array subjects{subject_of(relation.left), subject_of(relation.right)};
    const std::size_t own = subjects[1].rank > subjects[0].rank ? 1 : 0;
    std::array<Value, 2> sides;
    for (const std::size_t side : {1 - own, own}) {
      sides[side] = translator_.translate(side == 0 ? relation.left : relation.right, constraint, time);
    }
    if (sides[0].is_vector != sides[1].is_vector || (sides[0].is_vector && !is_equation)) {
      throw Mistake(sign.place, is_equation ? "one side of '=' is a vector and the other a scalar"
                                            : in_quotes(sign.text) + " compares scalars; use .x, .y or .length");
    }
    const bool is_reversed = sign.text[0] == '>';
    constraint.tape.set_place(sign.place);
    add_rows(constraint, sides[is_reversed ? 1 : 0], sides[is_reversed ? 0 : 1],
             is_equation && (is_angle(relation.left) || is_angle(relation.right)));
    list_movers(constraint);
    if (!subjects[own].name.empty()) {
      std::vector<ConstraintIndex>& held = held_[subjects[own].name];
      end_where(held,
                [&](const Constraint& earlier) { return (earlier.kind == Constraint::Kind::zero) == is_equation; });
      held.push_back(static_cast<ConstraintIndex>(program_.constraints.size()));
    }
    program_.constraints.push_back(std::move(constraint));
  }

  [[nodiscard]] bool is_angle(Phrase phrase) const {
    const Term& term = script_.terms[phrase.last];
    if (term.word != "angle" || (term.kind != Term::Kind::member && term.kind != Term::Kind::call)) {
      return false;
    }
    const Thing* owner = translator_.thing_named_by(term.operands[0]);
    return owner == nullptr || find_member(*owner, term.word) == nullptr;
  }

  void add_rows(Constraint& constraint, const Value& low, const Value& high, bool ignores_whole_turns) {
    expressions::Tape& tape = constraint.tape;
    for (std::size_t axis = 0; axis < (low.is_vector ? 3U : 1U); ++axis) {
      NodeIndex row = tape.subtract(low.nodes[axis], high.nodes[axis]);
      if (ignores_whole_turns) {
        const NodeIndex turn = tape.constant(360);
        const NodeIndex turns = tape.divide(tape.add(row, tape.constant(180)), turn);
        row = tape.subtract(row, tape.multiply(tape.apply(expressions::Operation::floor, turns), turn));
      }
      if (tape.constant_of(row) != 0) {
        constraint.rows.push_back(row);
        has_depth_ = has_depth_ || axis == 2;
      }
    }
  }

  void list_movers(Constraint& constraint) const {
    Precise size = smallest_;
    for (const Source& source : constraint.sources) {
      if (source.kind != Source::Kind::time && std::ranges::count(constraint.movers, source.mover) == 0) {
        constraint.movers.push_back(source.mover);
        const std::optional<std::uint32_t> thing = program_.movers[source.mover].thing;
        size = std::max(size, thing ? program_.things[*thing].radius : 0);
      }
    }
    std::ranges::sort(constraint.movers);
    constraint.tolerance =
        std::min(shifted(size, tuning::mechanism_tolerance_exponent), tuning::mechanism_widest_tolerance);
  }

  const Script& script_;
  Program program_;
  Translator translator_;
  /// The constraints in force, by subject.
  std::map<std::string, std::vector<ConstraintIndex>> held_;
  /// The radius of the smallest thing that has one, if that is under 1.
  Precise smallest_ = 1;
  bool has_depth_ = false;
};

}  // namespace

Program compile(std::string_view text, std::uint32_t tick_rate) {
  const Script script = parse_script(text, tick_rate);
  std::optional<Program> flat = Compiler(script, tick_rate, false).compile();
  return flat ? std::move(*flat) : Compiler(script, tick_rate, true).compile().value();
}

}  // namespace pawl::mechanisms
