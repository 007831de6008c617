// Whatever its peers say behind the encryption, a host or a client plays on, or ends with an error of the network.
// An input is a script: a byte of Casting, then for each Cue its kind, its machine and its bytes as a string.
#include <algorithm>

#include "fuzz/stage.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "wire/bytes.hpp"
#include "wire/messages.hpp"

namespace pawl::fuzz {
namespace {

struct Script {
  std::uint8_t casting = 0;
  std::vector<Cue> cues{};
};

Script read_script(ByteView input) {
  net::Reader reader(input);
  Script script{.casting = reader.byte()};
  while (!reader.at_end()) {
    // Braces are evaluated in order.
    script.cues.push_back({reader.number(Cue::Kind::leave), reader.number<std::uint8_t>(machine_count - 1),
                           reader.string<Bytes>(net::max_datagram_bytes)});
  }
  return script;
}

Bytes write_script(const Script& script) {
  Bytes bytes{script.casting};
  for (const Cue& cue : script.cues) {
    bytes.insert(bytes.end(), {static_cast<std::uint8_t>(cue.kind), cue.machine});
    net::put_string(bytes, ByteView(cue.bytes).first(std::min(cue.bytes.size(), net::max_datagram_bytes)));
  }
  return bytes;
}

bool perform_script(ByteView input) {
  const Script script = read_script(input);
  Stage stage(script.casting, scratch_folder());
  for (const Cue& cue : script.cues) {
    stage.perform(cue);
  }
  const Simulation* state = stage.match().simulation();
  return state != nullptr && state->tick() > 0;
}

/// What happens in a rehearsal, besides play.
struct Plot {
  std::uint8_t casting = 0;
  /// Of the other two.
  std::array<std::uint8_t, 2> others{};
  int polls = 20;
  /// By the staged match's user, at the poll below.
  Cue act{Cue::Kind::chat};
  int act_at = 12;
  /// By the first of the others, at that poll too.
  void (*other_acts)(std::optional<Match>& match) = [](std::optional<Match>& match) { match->chat("hi"); };
  /// For so many polls before that, the staged match does not hear the first host.
  int missed_polls = 0;
  /// Machine 2 cannot be dialled, so it cannot be elected.
  bool last_is_hidden = false;
};

/// Has real peers play with the staged match, from a network of their own, and notes all that they say to it.
Bytes rehearse(const Plot& plot) {
  const std::filesystem::path folder = scratch_folder();
  Stage stage(plot.casting, folder);
  net::FaultyNetwork network(1);
  Puppet stand_in(network, stage.machine());
  std::array<std::optional<Match>, 2> others{start_match(network, stage.machine() == 0 ? 1 : 0, plot.others[0], folder),
                                             start_match(network, 2, plot.others[1], folder)};
  Script script{plot.casting};
  const auto perform = [&](const Cue& cue) {
    for (const Cue& said : stage.perform(script.cues.emplace_back(cue))) {
      if (!plot.last_is_hidden || said.machine != 2 || said.kind != Cue::Kind::dial) {
        stand_in.send(said);
      }
    }
  };
  for (int poll = 0; poll < plot.polls; ++poll, network.advance(poll_gap)) {
    if (poll == plot.act_at) {
      perform(plot.act);
      plot.other_acts(others[0]);
    }
    for (std::optional<Match>& other : others) {
      if (other) {
        poll_match(*other);
      }
    }
    for (const Cue& cue : stand_in.receive()) {
      if (cue.machine != 0 || poll >= plot.act_at || poll < plot.act_at - plot.missed_polls) {
        perform(cue);
      }
    }
    perform({Cue::Kind::poll});
  }
  return write_script(script);
}

/// A handshake's first packet, as a stranger would send it.
Bytes greeting_script() {
  net::FaultyNetwork network(1);
  const std::unique_ptr<net::Transport> listener = network.open(1);
  Puppet caller(network, 1);
  caller.send({Cue::Kind::dial, 0, {1}});
  caller.receive();
  Script script = read_script(rehearse({}));
  script.cues.insert(script.cues.begin(), {Cue::Kind::bare, 0, listener->receive().at(0).bytes});
  return write_script(script);
}

std::vector<Bytes> message_seeds() {
  using Kind = Cue::Kind;
  using Other = std::optional<Match>;
  constexpr std::uint8_t joins = Casting::joins;
  const auto crash = [](Other& match) { match.reset(); };
  const std::vector<Plot> plots{
      {.casting = Casting::strict,
       .act = {Kind::pause, 1},
       .other_acts = [](Other& match) { match->set_ready(false); }},
      {.casting = Casting::spectates, .act = {Kind::kick, 2}, .act_at = 17},
      {.others = {0, Casting::spectates}, .act = {Kind::leave}, .act_at = 17},
      {.polls = 40,
       .act = {Kind::next_scene},
       .act_at = 17,
       .other_acts = [](Other& match) { match->set_paused(true); }},
      {.others = {Casting::diverges}, .polls = 40},
      {.casting = Casting::diverges | Casting::records, .polls = 40},
      {.casting = joins | Casting::predicts, .polls = 30},
      {.casting = joins | Casting::spectates,
       .polls = 30,
       .act_at = 24,
       .other_acts = [](Other& match) { match->leave(); }},
      {.casting = joins | Casting::diverges | Casting::records | Casting::predicts, .polls = 45},
      {.casting = joins, .others = {Casting::diverges}, .polls = 45},
      {.casting = joins, .polls = 80, .act_at = 25, .other_acts = crash},
      {.casting = joins, .polls = 80, .act_at = 25, .other_acts = crash, .missed_polls = 4},
      {.casting = joins, .polls = 110, .act_at = 25, .other_acts = crash, .missed_polls = 4, .last_is_hidden = true},
      {.casting = joins | Casting::spectates, .polls = 80, .act_at = 25, .other_acts = crash},
      {.casting = joins, .polls = 45, .act_at = 22, .other_acts = [](Other& match) {
         match->next_scene(Simulation(*match->simulation()), {});
       }}};
  std::vector<Bytes> seeds{greeting_script()};
  std::ranges::transform(plots, std::back_inserter(seeds), rehearse);
  return seeds;
}

/// A note lies within a chunk, whose length must follow it.
void change_message(Bytes& payload, Random& random, Scramble scramble) {
  std::optional<net::Envelope> envelope = net::decode(payload);
  auto* chunk = envelope && random.chance(0.7_fx) ? std::get_if<net::Chunk>(&envelope->message) : nullptr;
  Bytes& bytes = chunk != nullptr ? chunk->bytes : payload;
  if (random.chance(0.6_fx)) {
    change_a_number(bytes, random);
  } else {
    scramble(bytes, random);
  }
  if (chunk != nullptr) {
    payload = net::encode(envelope->header, envelope->message).front();
  }
}

void change_cues(std::vector<Cue>& cues, Random& random, Scramble scramble) {
  static const std::vector<Bytes> donors = message_seeds();
  const auto place = cues.begin() + static_cast<std::ptrdiff_t>(below(random, cues.size()));
  switch (random.below(16)) {
    case 0:
      cues.erase(place,
                 place + static_cast<std::ptrdiff_t>(1 + below(random, static_cast<std::size_t>(cues.end() - place))));
      break;
    case 1:
      cues.insert(place, Cue(one_of(random, cues)));
      break;
    case 2: {
      const Script donor = read_script(one_of(random, donors));
      cues.insert(place, one_of(random, donor.cues));
      break;
    }
    case 3:
      cues.insert(place, {static_cast<Cue::Kind>(random.below(static_cast<std::uint64_t>(Cue::Kind::leave) + 1)),
                          static_cast<std::uint8_t>(random.below(machine_count)), place->bytes});
      break;
    case 4:
      // Long enough, at times, for every time-out.
      cues.insert(place, std::size_t{1} << random.below(9), Cue{});
      break;
    default:
      if (const auto message = std::find_if(place, cues.end(), [](const Cue& cue) { return !cue.bytes.empty(); });
          message != cues.end()) {
        change_message(message->bytes, random, scramble);
      }
  }
}

void mutate_script(Bytes& input, Random& random, Scramble scramble) {
  Script script = read_script(input);
  if (random.below(32) == 0) {
    script.casting ^= static_cast<std::uint8_t>(1U << random.below(6));
  }
  // A message that is spoilt is merely ignored, so one run can try several.
  for (std::size_t changes = 1 + below(random, 6); changes > 0 && !script.cues.empty(); --changes) {
    change_cues(script.cues, random, scramble);
  }
  input = write_script(script);
}

}  // namespace

const Target messages_target{"messages", perform_script, message_seeds, mutate_script};

}  // namespace pawl::fuzz
