#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/files.hpp"
#include "app/first_state.hpp"
#include "commands/commands.hpp"
#include "pawl/replay/moments.hpp"
#include "pawl/sim/scene.hpp"
#include "pawl/sim/simulation.hpp"
#include "replay/src/reading/describe.hpp"

namespace pawl::app {
namespace {

struct InfoOptions {
  std::string file{};
};

using Triple = std::array<double, 3>;

/// In the order of Shape's alternatives.
constexpr auto shape_keys =
    std::to_array<std::string_view>({"box", "sphere", "capsule", "cylinder", "cone", "ramp", "polygon", "prism", "hull",
                                     "mesh", "height_field", "compound"});
static_assert(shape_keys.size() == std::variant_size_v<Shape>);

/// Few things that people model are this many metres long.
constexpr double suspiciously_long = 20;

/// Each fact is a line for people, and a key of one event for programs.
class Facts {
 public:
  Facts(const Report& report, std::string_view kind) : report_(report), event_(kind) { line("kind", kind); }

  void add(std::string_view key, std::string_view value) {
    event_.text(key, value);
    line(key, value);
  }
  void add(std::string_view key, std::uint64_t value) {
    event_.count(key, value);
    line(key, std::to_string(value));
  }
  void add_number(std::string_view key, double value) {
    event_.number(key, value);
    line(key, fmt::format("{:.7g}", value));
  }
  void add_vector(std::string_view key, const Triple& vector) {
    event_.numbers(key, vector);
    line(key, fmt::format("{:.6f}, {:.6f}, {:.6f}", vector[0], vector[1], vector[2]));
  }
  void add_flag(std::string_view key, bool value) {
    event_.flag(key, value);
    line(key, value ? "yes" : "no");
  }
  void add_scores(const std::vector<std::string>& players, const std::vector<std::int32_t>& scores) {
    event_.texts("players", players).integers("scores", scores);
    std::string list;
    for (std::size_t place = 0; place < players.size(); ++place) {
      list += fmt::format("{}'{}' (score {})", list.empty() ? "" : ", ", players[place], scores[place]);
    }
    line("players", list.empty() ? "none" : list);
  }
  void finish() const { report_.say(event_); }

 private:
  void line(std::string_view key, std::string_view value) const { report_.say(fmt::format("{:<17} {}", key, value)); }

  const Report& report_;
  JsonEvent event_;
};

void describe_scene(const Context& context, const std::string& name) {
  const Simulation simulation(open_scene(context, name), context.game);
  const World& world = simulation.world();
  const std::vector<BodyId> bodies = world.bodies();
  Facts facts(context.report, "scene");
  facts.add("bodies", bodies.size());
  for (const auto& [key, type] :
       {std::pair{"dynamic", BodyType::dynamic}, {"kinematic", BodyType::kinematic}, {"static", BodyType::immovable}}) {
    std::uint64_t count = 0;
    for (const BodyId body : bodies) {
      count += world.type(body) == type ? 1U : 0U;
    }
    facts.add(key, count);
  }
  std::array<std::uint64_t, shape_keys.size()> shapes{};
  for (const BodyId body : bodies) {
    ++shapes[world.shape(body).index()];
  }
  for (std::size_t kind = 0; kind < shapes.size(); ++kind) {
    if (shapes[kind] != 0) {
      facts.add(shape_keys[kind], shapes[kind]);
    }
  }
  if (const std::size_t markers = world.markers().size(); markers != 0) {
    facts.add("markers", markers);
  }
  facts.add("spawns", world.spawns().size());
  facts.add("tick_rate", world.definition().tick_rate);
  facts.add_flag("sleep", world.definition().sleep);
  facts.add("hash", to_string(simulation.hash()));
  facts.finish();
}

void describe_recording(const Context& context, const std::string& path) {
  const Recording recording = open_recording(context, path);
  const RecordingInfo& info = recording.info();
  const RecordingContents contents = describe(recording);
  std::vector<Moment> chat = list_moments(recording);
  std::erase_if(chat, [](const Moment& moment) { return moment.kind != Moment::Kind::chat; });
  // As in a match, the event that sums up comes last.
  for (const Moment& line : chat) {
    context.report.say(JsonEvent("chat").count("tick", line.tick).text("name", line.name).text("text", line.text));
  }
  Facts facts(context.report, "recording");
  facts.add("date", date_text(info.date));
  facts.add("game", info.game.name);
  facts.add_scores(contents.players, contents.scores);
  facts.add("first_tick", info.first_tick);
  facts.add("last_tick", info.last_tick);
  facts.add("tick_rate", info.tick_rate);
  facts.add_flag("complete", info.complete);
  facts.add_flag("stripped", info.stripped);
  facts.add("chat_lines", chat.size());
  facts.add("restarts", info.restarts.size());
  facts.add("items", contents.items);
  facts.add("keyframes", contents.keyframes);
  facts.add("file_bytes", contents.file_bytes);
  facts.add("keyframe_bytes", contents.keyframe_bytes);
  facts.add("tick_bytes", contents.tick_bytes);
  facts.add("hash_bytes", contents.hash_bytes);
  facts.add("motion_bytes", contents.motion_bytes);
  facts.add("program_version", info.program_version);
  facts.add("format_version", info.format_version);
  facts.add("physics_revision", info.physics_revision);
  facts.add("rules_version", info.game.rules_version);
  facts.add_flag("verifiable", !recording.incompatibility(context.game.identity()));
  facts.finish();
  for (const Moment& line : chat) {
    context.report.say(fmt::format("tick {:<12} <{}> {}", line.tick, line.name, line.text));
  }
}

void describe_snapshot(const Context& context, const std::string& path) {
  const Snapshot snapshot = read_snapshot(path);
  const Frame frame = open_snapshot_frame(context, path);
  std::vector<std::string> players;
  std::vector<std::int32_t> scores;
  for (const Player& player : frame.players) {
    players.push_back(player.name);
    scores.push_back(player.score);
  }
  Facts facts(context.report, "snapshot");
  facts.add("date", date_text(snapshot.date));
  facts.add("game", snapshot.game.name);
  facts.add_scores(players, scores);
  facts.add("tick", snapshot.tick);
  facts.add("tick_rate", frame.tick_rate);
  facts.add("items", frame.items.size());
  facts.add("program_version", snapshot.program_version);
  facts.add("physics_revision", snapshot.physics_revision);
  facts.add("rules_version", snapshot.game.rules_version);
  if (snapshot.physics_revision == physics_revision && snapshot.game == context.game.identity()) {
    facts.add("hash", to_string(Simulation::load(snapshot.bytes, context.game).hash()));
  }
  facts.finish();
}

Triple reals(const Vector3& vector) {
  const auto real = [](Fixed value) { return std::ldexp(static_cast<double>(value.raw()), -Fixed::fraction_bits); };
  return {real(vector.x), real(vector.y), real(vector.z)};
}

struct Bulk {
  /// Negative if the faces point inwards.
  double volume = 0;
  Triple centroid{};
};

/// Sums the tetrahedra from a point to each triangle. With no volume, the centroid is that point.
Bulk bulk_of(const Mesh& mesh, const Vector3& apex) {
  Bulk bulk{.centroid = reals(apex)};
  Triple moment{};
  double unsigned_volume = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const Triple a = reals(mesh.vertices[triangle[0]] - apex);
    const Triple b = reals(mesh.vertices[triangle[1]] - apex);
    const Triple c = reals(mesh.vertices[triangle[2]] - apex);
    const double volume =
        (a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0])) /
        6;
    bulk.volume += volume;
    unsigned_volume += std::abs(volume);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      moment[axis] += volume * (a[axis] + b[axis] + c[axis]) / 4;
    }
  }
  constexpr double rounding = 1e-9;
  for (std::size_t axis = 0; axis < 3 && std::abs(bulk.volume) > unsigned_volume * rounding; ++axis) {
    bulk.centroid[axis] += moment[axis] / bulk.volume;
  }
  return bulk;
}

void describe_mesh(const Context& context, const std::string& path) {
  const MeshFile file = load_mesh(path);
  const Bounds bounds = bounds_of(file.mesh);
  const Bulk bulk = bulk_of(file.mesh, (bounds.min + bounds.max) / 2);
  const Triple size = reals(bounds.max - bounds.min);
  Facts facts(context.report, "mesh");
  facts.add("triangles", file.mesh.triangles.size());
  facts.add("vertices", file.mesh.vertices.size());
  facts.add("dropped", file.dropped);
  facts.add_vector("size", size);
  facts.add_vector("min", reals(bounds.min));
  facts.add_vector("max", reals(bounds.max));
  facts.add_flag("closed", file.closed);
  facts.add_number("volume", std::abs(bulk.volume));
  facts.add_vector("centroid", bulk.centroid);
  facts.finish();
  if (!file.closed) {
    context.report.say(
        "It has holes or flipped faces. It collides all the same, but its volume and centroid may be far off.");
  }
  if (const double longest = std::ranges::max(size); longest >= suspiciously_long) {
    context.report.say(
        fmt::format("It would be {:.5g} m long. If it is in millimetres, give its shape scale = 0.001.", longest));
  }
}

Status execute(const Context& context, const InfoOptions& options) {
  if (names_recording(options.file)) {
    describe_recording(context, options.file);
  } else if (names_snapshot(options.file)) {
    describe_snapshot(context, options.file);
  } else if (names_mesh(options.file)) {
    describe_mesh(context, options.file);
  } else {
    describe_scene(context, options.file);
  }
  return Status::success;
}

}  // namespace

void add_info_command(CommandLine& line) {
  Command command = line.add("info", "Describe a scene, a recording, a snapshot or a mesh",
                             {"SCENE", "match.replay --json", "part.stl"});
  auto& options = command.executes<InfoOptions>(execute);
  command.path("FILE", "", options.file, "A scene (.toml or .mech), a recording, a snapshot, or an OBJ or STL mesh")
      .required();
}

}  // namespace pawl::app
