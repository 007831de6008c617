#include "mechanisms/translator.hpp"

#include <algorithm>

#include "mechanisms/mechanisms_tuning.hpp"
#include "text/wording.hpp"

namespace pawl::mechanisms {
namespace {

[[noreturn]] void refuse_member(const Thing& thing, const Term& term, std::string_view note) {
  std::vector<std::string_view> known(thing.members.size());
  std::ranges::transform(thing.members, known.begin(), [](const auto& each) { return std::string_view(each.name); });
  throw Mistake(term.place, in_quotes(thing.name) + " has no anchor " + in_quotes(term.word) + std::string(note) +
                                (known.empty() ? "" : "; use " + one_of(known)));
}

void measure(Thing& thing, Place place) {
  int count = 0;
  for (const Thing::Member& member : thing.members) {
    thing.centre = member.is_anchor ? thing.centre + member.value : thing.centre;
    count += member.is_anchor ? 1 : 0;
  }
  if (count == 0) {
    throw Mistake(place, in_quotes(thing.name) + " needs an anchor, such as P = [0,0]");
  }
  thing.centre = {thing.centre[0] / count, thing.centre[1] / count, thing.centre[2] / count};
  for (const Thing::Member& member : thing.members) {
    thing.radius = std::max(thing.radius, member.is_anchor ? length(member.value - thing.centre) : 0);
  }
  // What a trace cannot show is one point.
  thing.radius = thing.radius.to_fixed() == 0 ? 0 : thing.radius;
}

}  // namespace

void Translator::define(const Script::Thing& declared) {
  const Place place = declared.name.place;
  if (find_thing(program_.things, declared.name.text) != nullptr || declared.name.is("_") || declared.name.is("pi")) {
    throw Mistake(place, "the name " + in_quotes(declared.name.text) + " is already taken");
  }
  Thing& thing = program_.things.emplace_back(
      Thing{.name = std::string(declared.name.text), .picture = std::string(declared.picture), .line = place.line});
  for (const auto& [name, value] : declared.definitions) {
    if (find_member(thing, name.text) != nullptr) {
      throw Mistake(name.place, in_quotes(thing.name) + " already has " + in_quotes(name.text));
    }
    thing.members.push_back(constant_of(value));
    thing.members.back().name = name.text;
  }
  measure(thing, place);
  if (declared.size) {
    const Thing::Member size = constant_of(*declared.size);
    if (!size.is_anchor || size.value[0] <= 0 || size.value[1] <= 0) {
      throw Mistake(place, "a picture's size must be [width, height], both above 0");
    }
    thing.picture_size = size.value;
  }
}

void Translator::declare_unknowns() {
  defining_ = false;
  unknowns_ = find_unknowns(script_, program_.things);
  unknown_movers_.resize(unknowns_.is_vector.size());
}

Thing::Member Translator::constant_of(Phrase phrase) {
  Constraint scratch;
  const Value value = translate(phrase, scratch, 0);
  Thing::Member member{.is_anchor = value.is_vector};
  for (std::size_t axis = 0; axis < (value.is_vector ? 3U : 1U); ++axis) {
    member.value[axis] = scratch.tape.constant_of(value.nodes[axis]).value();
  }
  if (extent(member.value) > limits::mechanism_coordinate) {
    throw Mistake(script_.terms[phrase.last].place,
                  "a coordinate must be within " + std::to_string(limits::mechanism_coordinate) + " of 0");
  }
  return member;
}

Value Translator::translate(Phrase phrase, Constraint& constraint, Precise step_time) {
  constraint_ = &constraint;
  step_time_ = step_time;
  std::vector<Value> values;
  for (TermIndex index = phrase.first; index <= phrase.last; ++index) {
    const Term& term = script_.terms[index];
    // A member comes straight after its owner.
    const bool is_owner = index < phrase.last && script_.terms[index + 1].kind == Term::Kind::member;
    if (const Thing* thing = is_owner ? thing_named_by(index) : nullptr) {
      constraint.tape.set_place(term.place);
      values.insert(values.end(), 2, member(*thing, script_.terms[++index]));
      continue;
    }
    if (is_owner) {
      check_owner(script_.terms[index + 1]);
    }
    std::vector<Value> operands(term.operands.size());
    std::ranges::transform(term.operands, operands.begin(), [&](TermIndex at) { return values[at - phrase.first]; });
    constraint.tape.set_place(term.place);
    const std::size_t nodes = constraint.tape.nodes().size();
    values.push_back(value_of(index, operands));
    node_count_ += constraint.tape.nodes().size() - nodes;
    check_count(node_count_, limits::mechanism_operations, "operations", term.place);
  }
  constraint_ = nullptr;
  return values.back();
}

void Translator::check_path(Phrase phrase) const {
  const Term& name = script_.terms[phrase.first];
  const Thing* thing = thing_named_by(phrase.first);
  if (thing == nullptr && !unknowns_.names.contains(name.word)) {
    throw Mistake(name.place,
                  in_quotes(name.word) + " is no thing and no unknown" + suggest_thing(program_.things, name.word));
  }
  if (thing != nullptr && phrase.last > phrase.first) {
    if (const Term& member = script_.terms[phrase.first + 1];
        member.word != "angle" && find_member(*thing, member.word) == nullptr) {
      refuse_member(*thing, member, "");
    }
  }
}

const Thing* Translator::thing_named_by(TermIndex term) const {
  const Term& name = script_.terms[term];
  const bool is_hidden = defining_ && find_member(program_.things.back(), name.word) != nullptr;
  return name.kind == Term::Kind::name && !is_hidden ? find_thing(program_.things, name.word) : nullptr;
}

/// `Crnk.P` is a misspelt thing, and not an unknown.
void Translator::check_owner(const Term& term) const {
  const Term& owner = script_.terms[term.operands[0]];
  const bool is_of_vectors =
      term.word == "x" || term.word == "y" || term.word == "z" || term.word == "length" || term.word == "angle";
  const bool is_slip =
      term.word == "angle" && owner.word.size() > 2 && !suggest_thing(program_.things, owner.word).empty();
  if (owner.kind == Term::Kind::name && (!is_of_vectors || is_slip) &&
      !(defining_ && find_member(program_.things.back(), owner.word) != nullptr)) {
    refuse_thing(program_.things, owner.word, owner.place);
  }
}

Value Translator::value_of(TermIndex index, std::span<const Value> operands) {
  const Term& term = script_.terms[index];
  expressions::Tape& tape = constraint_->tape;
  switch (term.kind) {
    case Term::Kind::number:
      return scalar(tape.constant(term.number));
    case Term::Kind::name:
      return name(index);
    case Term::Kind::built_in:
      return built_in(term);
    case Term::Kind::unit:
      return combine(tape, term, std::array{operands[0], scalar(tape.constant(factor_of(term)))});
    default: {
      const Value value = combine(tape, term, operands);
      // In a flat program this is the constant 0, unless it is that of a cross product.
      read_depth_ = read_depth_ || (!defining_ && term.kind == Term::Kind::member && term.word == "z" &&
                                    tape.constant_of(value.nodes[0]) == 0);
      return value;
    }
  }
}

Value Translator::name(TermIndex index) {
  const Term& term = script_.terms[index];
  if (const Thing::Member* member = defining_ ? find_member(program_.things.back(), term.word) : nullptr) {
    return constant(*member);
  }
  if (term.word == "pi") {
    return scalar(constraint_->tape.constant(precise_pi));
  }
  if (const Thing* thing = find_thing(program_.things, term.word); thing != nullptr && !thing->members.empty()) {
    throw Mistake(term.place, in_quotes(term.word) + " is a thing; name one of its anchors, as in " + thing->name +
                                  '.' + thing->members[0].name);
  }
  if (defining_) {
    refuse_member(program_.things.back(), term, " before this one");
  }
  const std::uint32_t number = unknowns_.numbers.at(index);
  const std::uint32_t coordinates = unknowns_.is_vector[number] ? (program_.spatial ? 3 : 2) : 1;
  const MoverIndex mover = add_mover(unknown_movers_[number], {.slides = coordinates, .radius = program_.size});
  return source({Source::Kind::point, mover}, coordinates);
}

Value Translator::built_in(const Term& term) {
  if (term.word != "t" && term.word != "since") {
    throw Mistake(term.place, "unknown built-in " + in_quotes('.' + std::string(term.word)) + "; use .t or .since");
  }
  if (defining_) {
    throw Mistake(term.place, "a thing is rigid, so its anchors cannot depend on the time");
  }
  const Value time = source({}, 1);
  expressions::Tape& tape = constraint_->tape;
  return term.word == "t" ? time : scalar(tape.subtract(time.nodes[0], tape.constant(step_time_)));
}

Value Translator::member(const Thing& thing, const Term& term) {
  const Thing::Member* found = find_member(thing, term.word);
  if (found == nullptr && (defining_ || term.word != "angle")) {
    refuse_member(thing, term, "");
  }
  if (found != nullptr && (defining_ || !found->is_anchor)) {
    return constant(*found);
  }
  const auto number = static_cast<std::uint32_t>(&thing - program_.things.data());
  const std::uint32_t coordinates = program_.spatial ? 3 : 2;
  const Precise radius = thing.radius > 0 ? thing.radius : program_.size;
  const MoverIndex mover =
      add_mover(program_.things[number].mover, {number, coordinates, program_.spatial ? 3U : 1U, radius});
  if (found != nullptr) {
    return source({Source::Kind::point, mover, found->value - thing.centre}, coordinates);
  }
  return combine(constraint_->tape, term, std::array{source({Source::Kind::direction, mover, {radius}}, coordinates)});
}

Value Translator::constant(const Thing::Member& member) {
  expressions::Tape& tape = constraint_->tape;
  const auto [x, y, z] = member.value;
  return member.is_anchor ? Value{true, {tape.constant(x), tape.constant(y), tape.constant(z)}}
                          : scalar(tape.constant(x));
}

Value Translator::source(const Source& source, std::uint32_t coordinates) {
  std::vector<Source>& sources = constraint_->sources;
  const auto number = static_cast<std::uint32_t>(std::ranges::find(sources, source) - sources.begin());
  if (number == sources.size()) {
    sources.push_back(source);
  }
  expressions::Tape& tape = constraint_->tape;
  if (coordinates == 1) {
    return scalar(tape.input(3 * number));
  }
  return {true,
          {tape.input(3 * number), tape.input(3 * number + 1),
           coordinates == 3 ? tape.input(3 * number + 2) : tape.constant(0)}};
}

MoverIndex Translator::add_mover(std::optional<MoverIndex>& known, const Mover& mover) {
  if (!known) {
    known = static_cast<MoverIndex>(program_.movers.size());
    program_.movers.push_back(mover);
  }
  return *known;
}

Precise Translator::factor_of(const Term& unit) const {
  if (const std::optional<Precise> metres = metres_in(unit.word)) {
    if (!script_.unit) {
      throw Mistake(unit.place,
                    "a length in " + std::string(unit.word) + " needs the script's own unit, as in: unit mm;");
    }
    return *metres / *script_.unit;
  }
  return unit.word == "rad" ? 180 / precise_pi : seconds_in(unit.word, tick_rate_).value_or(1);
}

}  // namespace pawl::mechanisms
